package dev.truetap.internal.element;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.NamedLock;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/** Keeps one simulator's refs between processes, in a file that only its owner can read. */
record RefFile(Path path) {
  static RefFile of(Path home, String simulator) {
    return new RefFile(
        home.resolve("refs").resolve(Digests.sha256(simulator).substring(0, 16) + ".json"));
  }

  Refs read() {
    try {
      Optional<byte[]> content = PrivateFiles.read(path);
      return content.isEmpty() ? Refs.empty() : new Refs(decode(content.get()));
    } catch (IOException e) {
      throw unusable("read", String.valueOf(e.getMessage()));
    } catch (RuntimeException incomplete) {
      throw unusable("read", "it is damaged");
    }
  }

  private static Refs.Stored decode(byte[] content) throws IOException {
    return Json.versioned(
        content,
        1,
        Refs.VERSION,
        tree ->
            tree.path("version").asInt() == 1
                ? Json.value(tree, Refs.StoredV1.class).migrated()
                : Json.value(tree, Refs.Stored.class));
  }

  /** Changes the refs, with no other process in between. */
  <T> T update(Call call, Function<Refs, T> change) throws InterruptedException {
    Deadline deadline = Deadline.after(call.clock(), call.remaining());
    try {
      NamedLock lock =
          NamedLock.acquire(path.resolveSibling("lock"), path.getFileName().toString(), deadline)
              .orElseThrow(
                  () ->
                      Failure.of(
                          Row.SESSION_BUSY, "Another process held the refs until the deadline."));
      try (lock) {
        Refs refs = read();
        T result = change.apply(refs);
        PrivateFiles.replace(path, Json.bytes(refs.stored()));
        return result;
      }
    } catch (IOException e) {
      throw unusable("written", e.toString());
    }
  }

  private Failure unusable(String verb, String why) {
    return Failure.of(
        Row.ELEMENT_REFS_UNUSABLE,
        Printable.of("The refs in " + path + " cannot be " + verb + ": " + why + "."));
  }
}

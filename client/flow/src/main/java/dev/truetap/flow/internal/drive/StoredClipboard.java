package dev.truetap.flow.internal.drive;

import static java.util.Objects.requireNonNull;

import dev.truetap.flow.internal.evidence.Redactor;
import dev.truetap.flow.internal.expr.Clipboard;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The flow's own clipboard, in private files outside the log, so that it survives a crash. */
final class StoredClipboard implements Clipboard {
  private final Path folder;
  private final Redactor redactor;

  /** The slots that tell of the device, which are no secret and never change. */
  private final Map<Integer, String> ofDevice;

  StoredClipboard(Path folder, Redactor redactor, String udid, int shardIndex) {
    this.ofDevice =
        Map.of(
            DEVICE,
            udid,
            SHARD_ID,
            String.valueOf(shardIndex + 1),
            SHARD_INDEX,
            String.valueOf(shardIndex));
    this.folder = folder;
    this.redactor = redactor;
  }

  /** What a program is told of the device. */
  Map<String, String> deviceVariables() {
    return Map.of(
        "MAESTRO_DEVICE_UDID",
        requireNonNull(read(DEVICE)),
        "MAESTRO_SHARD_ID",
        requireNonNull(read(SHARD_ID)),
        "MAESTRO_SHARD_INDEX",
        requireNonNull(read(SHARD_INDEX)));
  }

  @Override
  public @Nullable String read(int slot) {
    if (ofDevice.containsKey(slot)) {
      return ofDevice.get(slot);
    }
    try {
      Optional<byte[]> json = PrivateFiles.read(file(slot));
      if (json.isEmpty()) {
        return null;
      }
      String text = Json.tree(json.get()).asText();
      redactor.hide(text);
      return text;
    } catch (IOException e) {
      throw new StepFailure("The copied text in " + file(slot) + " cannot be read.");
    }
  }

  void write(int slot, @Nullable String text) throws IOException {
    if (text == null) {
      Files.deleteIfExists(file(slot));
      return;
    }
    redactor.hide(text);
    PrivateFiles.replace(file(slot), Json.bytes(text));
    PrivateFiles.sync(file(slot));
    PrivateFiles.sync(folder);
  }

  private Path file(int slot) {
    return folder.resolve(slot == LATEST ? "copied" : "copied-" + slot);
  }
}

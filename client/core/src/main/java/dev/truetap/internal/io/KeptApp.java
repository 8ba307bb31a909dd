package dev.truetap.internal.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.stream.Stream;

/** A copy of an app's bundle, which is kept in a folder while the app is not installed. */
public record KeptApp(Path folder) {
  /** Copies the bundle, and returns the copy. It takes an earlier one's place only when whole. */
  public Path keep(Path installed) throws IOException {
    // No bundle id starts with a dot.
    Path draft = folder.resolveSibling("." + folder.getFileName());
    Folders.delete(draft);
    Path copy = PrivateFiles.folder(draft).resolve(installed.getFileName());
    try (Stream<Path> paths = Files.walk(installed)) {
      for (Path path : paths.toList()) {
        Files.copy(
            path,
            copy.resolve(installed.relativize(path)),
            LinkOption.NOFOLLOW_LINKS,
            StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    Folders.delete(folder);
    Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
    return folder.toAbsolutePath().resolve(installed.getFileName());
  }

  /** The copy, if there is one. */
  public Optional<Path> bundle() throws IOException {
    if (!Files.isDirectory(folder)) {
      return Optional.empty();
    }
    try (Stream<Path> bundles = Files.list(folder.toAbsolutePath())) {
      return bundles.filter(Files::isDirectory).findFirst();
    }
  }

  /** Deletes the copy, and says whether that worked. */
  public boolean discard() {
    try {
      Folders.delete(folder);
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}

package dev.truetap.stub.internal.tool;

import dev.truetap.stub.internal.app.AppReader;
import dev.truetap.stub.internal.app.AppSpec;
import dev.truetap.stub.internal.capture.Capture;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.WholeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.TreeSet;

/** What a user gives the stub as its app, checked: an app file, or a captured screen. */
final class GivenApp {
  private final byte[] appFile;
  private final String description;

  private GivenApp(byte[] appFile, String description) {
    this.appFile = appFile;
    this.description = description;
  }

  static GivenApp read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException("there is no such app file").in(file);
    }
    byte[] content = WholeFiles.given(file);
    Optional<Capture> capture;
    try {
      capture = Capture.read(content);
    } catch (BadInputException e) {
      throw e.in(file);
    }
    byte[] appFile = capture.map(Capture::toAppFile).orElse(content);
    AppSpec app = AppReader.read(appFile, file);
    return new GivenApp(appFile, capture.map(Capture::describe).orElseGet(() -> describe(app)));
  }

  private static String describe(AppSpec app) {
    return "app "
        + app.bundleId()
        + ", starting on "
        + app.firstScreen()
        + ", screens: "
        + String.join(", ", new TreeSet<>(app.screens().keySet()));
  }

  /** The bytes to install. */
  byte[] appFile() {
    return appFile;
  }

  String description() {
    return description;
  }
}

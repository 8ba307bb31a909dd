package dev.truetap.webdriver.internal.session;

import com.dd.plist.NSDictionary;
import com.dd.plist.PropertyListFormatException;
import com.dd.plist.PropertyListParser;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.webdriver.internal.http.ErrorName;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.List;
import java.util.Optional;
import javax.xml.parsers.ParserConfigurationException;
import org.xml.sax.SAXException;

/** The folders of this Mac from which a client may install an app. */
public record AppFolders(List<Path> folders) {
  /**
   * The real path of what a client names, which is either absolute or relative to one of the
   * folders. The refusal does not tell whether anything lies at a path outside them.
   */
  public Path resolve(String given) {
    for (Path folder : folders) {
      Optional<Path> inside = inside(folder, given);
      if (inside.isPresent()) {
        return inside.get();
      }
    }
    throw Failure.badInput(
        "There is no \""
            + Printable.of(given, 300)
            + "\" in the folders that the server may install from. "
            + (folders.isEmpty() ? "It has none: name one" : "Name others")
            + " with `truetap serve --app-folder`.");
  }

  private static Optional<Path> inside(Path folder, String given) {
    try {
      Path real = folder.resolve(given).toRealPath();
      return real.startsWith(folder.toRealPath()) ? Optional.of(real) : Optional.empty();
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** The same for an app, which must be an unpacked bundle. */
  public Path bundle(String given) {
    if (given.matches("(?is)[a-z][a-z0-9+.-]*://.*|.*\\.(zip|ipa)")) {
      throw ErrorName.UNSUPPORTED_OPERATION.refusal(
          "The server downloads and unpacks no app. Give the path of an .app bundle on its Mac.");
    }
    return resolve(given);
  }

  /** The bundle id in an app's Info.plist, if it has one that can be read. */
  static Optional<String> bundleIdOf(Path bundle) {
    try {
      return PropertyListParser.parse(PrivateFiles.readExisting(bundle.resolve("Info.plist")))
              instanceof NSDictionary info
          ? Optional.ofNullable(info.get("CFBundleIdentifier")).map(Object::toString)
          : Optional.empty();
    } catch (IOException
        | PropertyListFormatException
        | ParseException
        | ParserConfigurationException
        | SAXException e) {
      return Optional.empty();
    }
  }
}

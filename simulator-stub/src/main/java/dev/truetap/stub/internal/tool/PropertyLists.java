package dev.truetap.stub.internal.tool;

import com.dd.plist.NSArray;
import com.dd.plist.NSDictionary;
import com.dd.plist.NSObject;
import com.dd.plist.NSString;
import com.dd.plist.PropertyListFormatException;
import com.dd.plist.PropertyListParser;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.WholeFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;

/** What the stand-ins need from Apple's property lists, XML or binary. */
final class PropertyLists {
  private PropertyLists() {}

  /** The environment of the first test target of an xctestrun file, of format 1 or 2. */
  static NSDictionary testEnvironment(Path xctestrun) throws IOException {
    NSDictionary plist = read(xctestrun);
    List<NSObject> targets = new ArrayList<>();
    for (NSObject configuration : array(plist, "TestConfigurations")) {
      targets.addAll(array(configuration, "TestTargets"));
    }
    targets.addAll(plist.values());
    for (NSObject target : targets) {
      if (member(target, "EnvironmentVariables") instanceof NSDictionary environment) {
        return environment;
      }
    }
    return new NSDictionary();
  }

  /** Empty if it is missing or not a string. */
  static String text(NSDictionary dictionary, String key) {
    return dictionary.get(key) instanceof NSString text ? text.getContent() : "";
  }

  static NSDictionary read(Path file) throws IOException {
    try {
      if (PropertyListParser.parse(WholeFiles.given(file)) instanceof NSDictionary plist) {
        return plist;
      }
    } catch (PropertyListFormatException
        | ParseException
        | ParserConfigurationException
        | SAXException
        | IllegalArgumentException e) {
      throw new BadInputException("not a property list: " + e.getMessage()).in(file);
    }
    throw new BadInputException("not a property list that holds a dictionary").in(file);
  }

  private static @Nullable NSObject member(NSObject parent, String key) {
    return parent instanceof NSDictionary dictionary ? dictionary.get(key) : null;
  }

  private static List<NSObject> array(NSObject parent, String key) {
    return member(parent, key) instanceof NSArray array ? List.of(array.getArray()) : List.of();
  }
}

package dev.truetap.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dd.plist.NSArray;
import com.dd.plist.NSDictionary;
import com.dd.plist.NSObject;
import com.dd.plist.NSString;
import com.dd.plist.PropertyListParser;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.io.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plist that tells xcodebuild what to run: XML or binary, in format 1 or 2. */
record Xctestrun(Path file, NSDictionary root, List<NSDictionary> targets) {
  static final String DEFAULT_RUNNER_ID = "com.callstack.agentdevice.runner.uitests.xctrunner";

  private static final NSString RUNNER_TARGET = new NSString("AgentDeviceRunnerUITests");
  private static final String VARIABLES = "EnvironmentVariables";

  static Xctestrun read(Path file) throws StartException {
    NSObject parsed;
    try {
      parsed = PropertyListParser.parse(PrivateFiles.readExisting(file));
    } catch (Exception e) {
      throw new StartException(
          Printable.of(file + " is not a readable property list: " + e.getMessage(), 500),
          null,
          false);
    }
    if (parsed instanceof NSDictionary root && !targets(root).isEmpty()) {
      return new Xctestrun(file, root, targets(root));
    }
    throw new StartException(Printable.of(file + " names no test target."), null, false);
  }

  static String copyName(String id) {
    return "truetap-" + id + ".xctestrun";
  }

  /** Another target's host can be the user's own app, which must not be ended in its place. */
  String runnerBundleId() {
    return targets.stream()
        .sorted(Comparator.comparing(target -> !RUNNER_TARGET.equals(target.get("BlueprintName"))))
        .map(target -> target.get("TestHostBundleIdentifier"))
        .flatMap(id -> id instanceof NSString text ? Stream.of(text.getContent()) : Stream.empty())
        .filter(id -> id.endsWith(".xctrunner") && Checks.isWord(id))
        .findFirst()
        .orElse(DEFAULT_RUNNER_ID);
  }

  /** Writes a private copy beside the original, whose paths are relative to its folder. */
  Path writeCopy(String id, int port, String token) throws IOException {
    for (NSDictionary target : targets) {
      NSDictionary variables =
          target.get(VARIABLES) instanceof NSDictionary existing ? existing : new NSDictionary();
      variables.put("AGENT_DEVICE_RUNNER_PORT", Integer.toString(port));
      variables.put("AGENT_DEVICE_RUNNER_TOKEN", token);
      target.put(VARIABLES, variables);
    }
    Path copy = file.resolveSibling(copyName(id));
    PrivateFiles.replace(copy, root.toXMLPropertyList().getBytes(UTF_8));
    return copy;
  }

  private static List<NSDictionary> targets(NSDictionary root) {
    if (root.containsKey("TestConfigurations")) {
      return dictionaries(root.get("TestConfigurations"))
          .flatMap(configuration -> dictionaries(configuration.get("TestTargets")))
          .toList();
    }
    return root.entrySet().stream()
        .filter(entry -> !entry.getKey().startsWith("__"))
        .flatMap(entry -> dictionaries(entry.getValue()))
        .toList();
  }

  private static Stream<NSDictionary> dictionaries(@Nullable NSObject value) {
    if (value instanceof NSArray array) {
      return Arrays.stream(array.getArray()).flatMap(Xctestrun::dictionaries);
    }
    return value instanceof NSDictionary dictionary ? Stream.of(dictionary) : Stream.empty();
  }
}

package dev.truetap.internal.session;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.process.Simctl;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The simulators that {@code simctl} knows. */
public record Simulators(Path xcrun, Duration timeout) {
  private static final Pattern UDID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** One simulator. The runtime reads like {@code iOS-18-2}. */
  public record Listed(String udid, String name, String state, String runtime) {
    public boolean booted() {
      return state.equals("Booted");
    }
  }

  /** The available iOS simulators. */
  public List<Listed> list() {
    Child.Result result =
        Child.run(List.of(xcrun.toString(), "simctl", "list", "devices", "-j"), timeout);
    if (!(result instanceof Child.Exited exited) || exited.status() != 0) {
      throw Failure.of(
          Row.SIMCTL_UNAVAILABLE,
          "simctl could not list the simulators: " + Simctl.describe(result));
    }
    List<Listed> listed = new ArrayList<>();
    for (Map.Entry<String, JsonNode> runtime : json(exited.text()).path("devices").properties()) {
      String name = runtime.getKey().substring(runtime.getKey().lastIndexOf('.') + 1);
      for (JsonNode device : runtime.getValue()) {
        if (name.startsWith("iOS") && device.path("isAvailable").asBoolean(true)) {
          listed.add(
              new Listed(
                  device.path("udid").asText(),
                  device.path("name").asText(),
                  device.path("state").asText(),
                  name));
        }
      }
    }
    return listed;
  }

  /** The UDID for a UDID, a name or {@code booted}. Of several with one name, a booted one wins. */
  public String resolve(String device) {
    if (UDID.matcher(Checks.notEmpty("The device", device)).matches()) {
      return device.toUpperCase(Locale.ROOT);
    }
    return choose(device, list());
  }

  /** The same, among these. */
  public static String choose(String device, List<Listed> all) {
    List<Listed> named =
        all.stream()
            .filter(
                one ->
                    device.equals("booted")
                        ? one.booted()
                        : one.name().equalsIgnoreCase(device)
                            || one.udid().equalsIgnoreCase(device))
            .toList();
    List<Listed> booted = named.stream().filter(Listed::booted).toList();
    List<Listed> matches = booted.isEmpty() ? named : booted;
    if (matches.size() == 1) {
      return Checks.word("The UDID", matches.get(0).udid());
    }
    String choices =
        (matches.isEmpty() ? all : matches)
            .stream()
                .map(one -> one.name() + " (" + one.runtime() + ", " + one.udid() + ")")
                .collect(Collectors.joining(", "));
    throw Failure.badInput(
        Printable.of(
            (matches.isEmpty() ? "No simulator matches \"" : "Several simulators match \"")
                + device
                + "\". "
                + (choices.isEmpty() ? "There is none at all." : "Choose from: " + choices + "."),
            2000));
  }

  /** simctl can print warnings around its JSON, which starts on a line of its own. */
  private static JsonNode json(String output) {
    Matcher start = Pattern.compile("(?m)^\\{").matcher(output);
    String json = start.find() ? output.substring(start.start()) : output;
    try (JsonParser in = Json.parser(Json.encode(json))) {
      return in.nextToken() == null ? MissingNode.getInstance() : Json.tree(in);
    } catch (IOException e) {
      throw Failure.of(
          Row.SIMCTL_UNAVAILABLE, "simctl listed the simulators in something other than JSON.");
    }
  }
}

package dev.truetap.flow.internal.parse;

import dev.truetap.Location;
import dev.truetap.flow.internal.expr.Text;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.parse.Command.Meaning;
import dev.truetap.flow.internal.parse.Command.Written;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The commands for the simulator around the app: its library, location, appearance and video. */
final class SimulatorCommands {
  static final List<Command> ALL =
      List.of(
          new Command("addMedia", "files", SimulatorCommands::addMedia),
          new Command("setLocation", null, SimulatorCommands::setLocation),
          new Command("travel", null, SimulatorCommands::travel),
          new Command("startRecording", "path", SimulatorCommands::startRecording),
          new Command("stopRecording", null, w -> Meaning.of("", new Action.StopRecording())),
          new Command("setDarkMode", "value", SimulatorCommands::setDarkMode),
          new Command("toggleDarkMode", null, w -> Meaning.of("", new Action.SetAppearance(null))),
          new Command(
              "assertDarkMode", null, w -> Meaning.of("", new Action.AssertAppearance(true))),
          new Command(
              "assertLightMode", null, w -> Meaning.of("", new Action.AssertAppearance(false))),
          new Command("setAirplaneMode", "value", SimulatorCommands::setAirplaneMode),
          new Command("toggleAirplaneMode", null, SimulatorCommands::noAirplaneMode));

  private static final int MAX_ROUTE = 1000;
  private static final Duration LONGEST_JOURNEY = Duration.ofHours(24);
  private static final double USUAL_METERS_PER_SECOND = 4;

  private SimulatorCommands() {}

  private static Meaning addMedia(Written written) {
    List<Value> names = written.fields().require("files").items();
    if (names.isEmpty()) {
      throw written.fields().missing("a file");
    }
    List<Path> files = new ArrayList<>();
    for (Value name : names) {
      name.as("a file that exists, relative to this one", text -> file(written.folder(), text))
          .ifPresent(files::add);
    }
    return Meaning.of(
        names.stream().map(Value::raw).collect(Collectors.joining(", ")),
        new Action.AddMedia(List.copyOf(files)));
  }

  private static Optional<Path> file(Path folder, String name) {
    try {
      return Optional.of(folder.resolve(name).normalize()).filter(Files::isRegularFile);
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  private static Meaning setLocation(Written written) {
    Fields fields = written.fields();
    // Asked for first, so that a slip in it is not blamed on the latitude.
    fields.get("longitude");
    Value latitude = fields.require("latitude");
    Value longitude = fields.require("longitude");
    return Meaning.of(
        latitude.raw() + ", " + longitude.raw(),
        new Action.SetLocation(
            new Location(
                latitude.decimal(-90, 90).orElse(0.0), longitude.decimal(-180, 180).orElse(0.0))));
  }

  /** The last part makes sure of the arrival, however the simulator kept time. */
  private static Meaning travel(Written written) {
    Fields fields = written.fields();
    double speed =
        fields
            .get("speed")
            .flatMap(
                v ->
                    v.as(
                        "above 0, in meters a second",
                        text -> Value.parseDecimal(text).filter(n -> n > 0)))
            .orElse(USUAL_METERS_PER_SECOND);
    Value points = fields.require("points");
    if (points.items().size() > MAX_ROUTE) {
      throw new Refusal(points.where(), "a route has at most " + MAX_ROUTE + " points");
    }
    List<Location> route = points.items().stream().map(SimulatorCommands::point).toList();
    if (route.size() < 2) {
      return Meaning.of(
          "", route.isEmpty() ? new Action.Nothing() : new Action.SetLocation(route.get(0)));
    }
    double meters =
        IntStream.range(1, route.size())
            .mapToDouble(i -> route.get(i - 1).metersTo(route.get(i)))
            .sum();
    Duration time = Duration.ofMillis((long) (1000 * meters / speed));
    if (time.compareTo(LONGEST_JOURNEY) > 0) {
      points.warn("at this speed the journey takes " + time.toHours() + " hours");
    }
    return new Meaning(
        "along " + route.size() + " points",
        List.of(
            new Action.Travel(route, speed),
            new Action.Pause(time),
            new Action.SetLocation(route.get(route.size() - 1))));
  }

  private static Location point(Value value) {
    return value
        .as("a latitude and a longitude, such as 48.86, 2.35", SimulatorCommands::coordinate)
        .orElse(new Location(0, 0));
  }

  private static Optional<Location> coordinate(String text) {
    String[] halves = text.split(",", -1);
    if (halves.length != 2) {
      return Optional.empty();
    }
    Optional<Double> longitude = Value.parseDecimal(halves[1]).filter(n -> Math.abs(n) <= 180);
    return Value.parseDecimal(halves[0])
        .filter(n -> Math.abs(n) <= 90)
        .flatMap(north -> longitude.map(east -> new Location(north, east)));
  }

  private static Meaning startRecording(Written written) {
    Text name = written.fields().require("path").text();
    return Meaning.of(name, new Action.StartRecording(name));
  }

  private static Meaning setDarkMode(Written written) {
    Value value = written.fields().require("value");
    return Meaning.of(value.raw(), new Action.SetAppearance(isEnabled(value)));
  }

  private static Meaning setAirplaneMode(Written written) {
    isEnabled(written.fields().require("value"));
    return noAirplaneMode(written);
  }

  private static boolean isEnabled(Value value) {
    return value.oneOf("enabled", "disabled").filter("enabled"::equals).isPresent();
  }

  private static Meaning noAirplaneMode(Written written) {
    written
        .fields()
        .owner()
        .warn("a simulator has no airplane mode, so this does nothing, as in Maestro");
    return Meaning.of("", new Action.Nothing());
  }
}

package dev.truetap.internal.operation;

import dev.truetap.Appearance;
import dev.truetap.Biometric;
import dev.truetap.Location;
import dev.truetap.StatusBar;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.text.WireNames;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The settings and the content of the simulator as a whole, through {@code simctl}. */
public final class SimulatorOperations {
  private SimulatorOperations() {}

  public record SetLocation(Location location) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return AppOperations.simctl("location", "set", pair("The location", location));
    }
  }

  public record FollowRoute(List<Location> waypoints, double metersPerSecond)
      implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      List<String> pairs = new ArrayList<>();
      for (Location waypoint : Checks.all("waypoint", waypoints, 2, 10_000)) {
        pairs.add(pair("Waypoint " + (pairs.size() + 1), waypoint));
      }
      String speed = "--speed=" + decimal(Checks.distance("The speed", metersPerSecond));
      // On stdin, where a southern latitude cannot be taken for an option.
      Simctl.Command command =
          Simctl.Command.of("location", "start", speed, "-")
              .withInput(String.join("\n", pairs) + "\n");
      return Plan.of("location", List.of(speed, pairs), call -> call.simctl(command, true));
    }
  }

  public record ClearLocation() implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return AppOperations.simctl("location", "clear");
    }
  }

  private static String pair(String name, Location location) {
    Location place = Checks.present(name, location);
    if (!(Math.abs(place.latitude()) <= 90 && Math.abs(place.longitude()) <= 180)) {
      throw Failure.badInput(
          name
              + " needs a latitude from -90 to 90 and a longitude from -180 to 180, but is "
              + (place.latitude() + "," + place.longitude() + "."));
    }
    return decimal(place.latitude()) + "," + decimal(place.longitude());
  }

  /** With a point and no exponent, in every locale. */
  private static String decimal(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  public record SetAppearance(Appearance appearance) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return AppOperations.simctl(
          "ui", "appearance", WireNames.dashed(Checks.present("The appearance", appearance)));
    }
  }

  public record ReadAppearance() implements Operation.Read<Appearance> {
    @Override
    public Appearance read(Call call, OperationContext context) throws InterruptedException {
      String purpose = "read the appearance";
      String said = SimctlReads.output(call, purpose, Simctl.Command.of("ui", "appearance"));
      return said.lines()
          .flatMap(line -> WireNames.parse(Appearance.class, line.strip()).stream())
          .findFirst()
          .orElseThrow(
              () ->
                  SimctlReads.unreadable(
                      purpose, "it said \"" + Printable.of(said.strip(), 80) + "\"."));
    }
  }

  public record OverrideStatusBar(StatusBar overrides) implements Operation.Mutation {
    private static final List<String> NETWORKS =
        List.of("hide", "wifi", "3g", "4g", "lte", "lte-a", "lte+", "5g", "5g+", "5g-uwb", "5g-uc");
    private static final int MAX_TEXT = 100;

    @Override
    public Plan plan(OperationContext context) {
      StatusBar bar = Checks.present("The status bar", overrides);
      List<String> words = new ArrayList<>(List.of("override"));
      if (bar.time() != null) {
        words.addAll(List.of("--time", text("The time", Checks.notEmpty("The time", bar.time()))));
      }
      if (bar.network() != null) {
        if (!NETWORKS.contains(bar.network())) {
          throw Failure.badInput(
              "The network must be one of: " + String.join(", ", NETWORKS) + ".");
        }
        words.addAll(List.of("--dataNetwork", bar.network()));
      }
      if (bar.wifiBars() != null) {
        words.addAll(List.of("--wifiMode", "active"));
        words.addAll(List.of("--wifiBars", count("The Wi-Fi bars", bar.wifiBars(), 3)));
      }
      if (bar.cellularBars() != null) {
        words.addAll(List.of("--cellularMode", "active"));
        words.addAll(List.of("--cellularBars", count("The cellular bars", bar.cellularBars(), 4)));
      }
      if (bar.carrier() != null) {
        words.addAll(List.of("--operatorName", text("The carrier", bar.carrier())));
      }
      if (bar.batteryLevel() != null) {
        words.addAll(
            List.of("--batteryLevel", count("The battery level", bar.batteryLevel(), 100)));
      }
      if (bar.battery() != null) {
        words.addAll(List.of("--batteryState", WireNames.dashed(bar.battery())));
      }
      if (words.size() == 1) {
        throw Failure.badInput("Give at least one part of the status bar to override.");
      }
      Checks.passable(words);
      return AppOperations.simctl("status_bar", words.toArray(String[]::new));
    }

    private static String text(String name, String text) {
      if (text.length() > MAX_TEXT || text.lines().count() > 1) {
        throw Failure.badInput(name + " must be one line of at most " + MAX_TEXT + " characters.");
      }
      return text;
    }

    private static String count(String name, int value, int most) {
      if (value < 0 || value > most) {
        throw Failure.badInput(name + " must be from 0 to " + most + ", not " + value + ".");
      }
      return Integer.toString(value);
    }
  }

  public record ClearStatusBar() implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return AppOperations.simctl("status_bar", "clear");
    }
  }

  /** All files go in one command, since simctl pairs the two files of a live photo. */
  public record AddMedia(List<Path> files) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      List<String> paths = new ArrayList<>();
      for (Path file : Checks.all("file", files, 1, 1000)) {
        String path = file.toAbsolutePath().toString();
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
          throw Failure.badInput("There is no readable file at " + Printable.of(path) + ".");
        }
        paths.add(path);
      }
      Checks.passable(paths);
      return AppOperations.simctl("addmedia", paths.toArray(String[]::new));
    }
  }

  public record ReadPasteboard() implements Operation.Read<String> {
    @Override
    public String read(Call call, OperationContext context) throws InterruptedException {
      // pbpaste encodes the text as its locale says.
      Map<String, String> utf8 = Map.of("LANG", "en_US.UTF-8", "LC_ALL", "", "LC_CTYPE", "");
      return SimctlReads.output(
          call, "read the pasteboard", Simctl.Command.of("pbpaste").withVariables(utf8));
    }
  }

  /** simctl has no command for this. It posts what the Simulator app's Features menu posts. */
  public record EnrollBiometrics(boolean enrolled) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      String name = "com.apple.BiometricKit.enrollmentChanged";
      return AppOperations.simctl(
          "spawn", "notifyutil", "-s", name, enrolled ? "1" : "0", "-p", name);
    }
  }

  public record PresentBiometric(Biometric biometric, boolean matches)
      implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      String sensor =
          Checks.present("The biometric", biometric) == Biometric.FACE ? "pearl" : "fingerTouch";
      String name = "com.apple.BiometricKit_Sim." + sensor + (matches ? ".match" : ".nomatch");
      return AppOperations.simctl("spawn", "notifyutil", "-p", name);
    }
  }
}

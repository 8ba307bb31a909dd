package dev.truetap.cli.internal.runner;

import dev.truetap.Appearance;
import dev.truetap.Biometric;
import dev.truetap.Location;
import dev.truetap.Permission;
import dev.truetap.Receipt;
import dev.truetap.StatusBar;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.text.WireNames;
import dev.truetap.internal.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The settings and the content of the simulator. */
final class SimulatorSettings {
  private SimulatorSettings() {}

  /** A change of one of the app's permissions. */
  abstract static class PermissionChange extends Change {
    @Parameters(
        paramLabel = "PERMISSION",
        description =
            "all, calendar, camera, contacts, contacts-limited, location, location-always, media-library,"
                + " microphone, motion, photos, photos-add, reminders or siri.")
    private String permission = "";

    Permission permission() {
      return Words.choice(Permission.class, "The permission", permission);
    }
  }

  @Command(
      header = "Give the app a permission. iOS may end the app.",
      footer = {"%nExamples:", "  truetap permission grant photos"})
  static final class Grant extends PermissionChange {
    @Override
    public Receipt perform(Invocation in) {
      Permission chosen = permission();
      return device(in).grantPermission(chosen);
    }
  }

  @Command(
      header = "Deny the app a permission. iOS may end the app.",
      footer = {"%nExamples:", "  truetap permission revoke camera"})
  static final class Revoke extends PermissionChange {
    @Override
    public Receipt perform(Invocation in) {
      Permission chosen = permission();
      return device(in).revokePermission(chosen);
    }
  }

  @Command(
      header = "Make iOS ask for a permission again.",
      footer = {"%nExamples:", "  truetap permission reset all"})
  static final class Reset extends PermissionChange {
    @Override
    public Receipt perform(Invocation in) {
      Permission chosen = permission();
      return device(in).resetPermission(chosen);
    }
  }

  @Command(
      header = "Empty the keychain, for every app.",
      footer = {"%nExamples:", "  truetap clear-keychain"})
  static final class ClearKeychain extends Change {
    @Override
    public Receipt perform(Invocation in) {
      return device(in).clearKeychain();
    }
  }

  @Command(
      header = "Put the simulator at a place.",
      footer = {
        "%nExamples:",
        "  truetap location set 48.8584,2.2945",
        "  truetap location set -- -33.8568,151.2153"
      })
  static final class SetLocation extends Change {
    @Parameters(
        paramLabel = "LAT,LON",
        description = "In degrees; after -- if it starts with a minus.")
    private String pair = "";

    @Override
    public Receipt perform(Invocation in) {
      Location place = location("The location", pair);
      return device(in).setLocation(place);
    }
  }

  @Command(
      header = "Set the simulator moving along a route.",
      description = "It ends once the journey has begun.",
      footer = {"%nExamples:", "  truetap location route 48.8584,2.2945 48.8606,2.3376 --speed 15"})
  static final class Route extends Change {
    @Parameters(
        arity = "2..*",
        paramLabel = "LAT,LON",
        description = "The waypoints; after -- if one starts with a minus.")
    private List<String> pairs = List.of();

    @Option(names = "--speed", paramLabel = "N", description = "In metres a second. Default: 20.")
    private double speed = 20;

    @Override
    public Receipt perform(Invocation in) {
      List<Location> waypoints = new ArrayList<>();
      for (String pair : pairs) {
        waypoints.add(location("Waypoint " + (waypoints.size() + 1), pair));
      }
      return device(in).followRoute(waypoints, speed);
    }
  }

  private static Location location(String name, String pair) {
    String[] degrees = pair.split(",", -1);
    if (degrees.length != 2) {
      throw Failure.badInput(name + " must be a latitude and a longitude, as in 48.8584,2.2945.");
    }
    return new Location(
        Words.number(name, degrees[0].strip()), Words.number(name, degrees[1].strip()));
  }

  @Command(
      header = "End a route, and forget the location.",
      footer = {"%nExamples:", "  truetap location clear"})
  static final class ClearLocation extends Change {
    @Override
    public Receipt perform(Invocation in) {
      return device(in).clearLocation();
    }
  }

  @Command(
      header = "Say whether the appearance is light or dark.",
      footer = {"%nExamples:", "  truetap appearance"})
  static final class ShowAppearance implements Reading {
    @Override
    public CommandResult run(Invocation in) {
      String style = WireNames.camel(in.device().appearance());
      return CommandResult.of("appearance", style, style);
    }
  }

  @Command(
      header = "Switch to the light or the dark appearance.",
      footer = {"%nExamples:", "  truetap appearance set dark"})
  static final class SetAppearance extends Change {
    @Parameters(paramLabel = "STYLE", description = "light or dark.")
    private String style = "";

    @Override
    public Receipt perform(Invocation in) {
      Appearance chosen = Words.choice(Appearance.class, "The appearance", style);
      return device(in).setAppearance(chosen);
    }
  }

  @Command(
      header = "Fix parts of the status bar, for screenshots.",
      footer = {
        "%nExamples:",
        "  truetap status-bar set --time 9:41 --battery 100 --battery-state charged"
      })
  static final class SetStatusBar extends Change {
    @Option(names = "--time", paramLabel = "TEXT", description = "Such as 9:41.")
    private @Nullable String time;

    @Option(
        names = "--network",
        paramLabel = "TYPE",
        description = "hide, wifi, 3g, 4g, lte, lte-a, lte+, 5g, 5g+, 5g-uwb or 5g-uc.")
    private @Nullable String network;

    @Option(names = "--wifi-bars", paramLabel = "N", description = "0 to 3.")
    private @Nullable Integer wifiBars;

    @Option(names = "--cellular-bars", paramLabel = "N", description = "0 to 4.")
    private @Nullable Integer cellularBars;

    @Option(names = "--carrier", paramLabel = "NAME", description = "The carrier's name.")
    private @Nullable String carrier;

    @Option(names = "--battery", paramLabel = "PERCENT", description = "0 to 100.")
    private @Nullable Integer battery;

    @Option(
        names = "--battery-state",
        paramLabel = "STATE",
        description = "charging, charged or discharging.")
    private @Nullable String batteryState;

    @Override
    public Receipt perform(Invocation in) {
      StatusBar.Battery state =
          batteryState == null
              ? null
              : Words.choice(StatusBar.Battery.class, "--battery-state", batteryState);
      return device(in)
          .overrideStatusBar(
              new StatusBar(time, network, wifiBars, cellularBars, carrier, battery, state));
    }
  }

  @Command(
      header = "Let the status bar show the truth again.",
      footer = {"%nExamples:", "  truetap status-bar clear"})
  static final class ClearStatusBar extends Change {
    @Override
    public Receipt perform(Invocation in) {
      return device(in).clearStatusBar();
    }
  }

  @Command(
      header = "Add photos, videos or vCards to the library.",
      footer = {"%nExamples:", "  truetap add-media cheque.png"})
  static final class AddMedia extends Change {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "The files.")
    private List<Path> files = List.of();

    @Override
    public Receipt perform(Invocation in) {
      return device(in).addMedia(files);
    }
  }

  @Command(
      header = "Print the text on the pasteboard.",
      description = "--json gives it exactly, control characters included.",
      footer = {"%nExamples:", "  truetap read-pasteboard"})
  static final class ReadPasteboard implements Reading {
    @Override
    public CommandResult run(Invocation in) {
      String text = in.device().readPasteboard();
      return CommandResult.of("text", text, Printable.of(text));
    }
  }

  @Command(
      header = "Turn Face ID or Touch ID on.",
      footer = {"%nExamples:", "  truetap biometrics enroll"})
  static final class Enroll extends Change {
    @Override
    public Receipt perform(Invocation in) {
      return device(in).enrollBiometrics(true);
    }
  }

  @Command(
      header = "Turn Face ID or Touch ID off.",
      footer = {"%nExamples:", "  truetap biometrics remove"})
  static final class Unenroll extends Change {
    @Override
    public Receipt perform(Invocation in) {
      return device(in).enrollBiometrics(false);
    }
  }

  @Command(
      header = "Answer Face ID or Touch ID.",
      footer = {
        "%nExamples:",
        "  truetap biometrics answer face",
        "  truetap biometrics answer finger --mismatch"
      })
  static final class Present extends Change {
    @Parameters(
        paramLabel = "BIOMETRIC",
        description = "face or finger, as the simulator's model has.")
    private String biometric = "";

    @Option(names = "--mismatch", description = "Present one that is not enrolled.")
    private boolean mismatch;

    @Override
    public Receipt perform(Invocation in) {
      Biometric chosen = Words.choice(Biometric.class, "The biometric", biometric);
      return device(in).presentBiometric(chosen, !mismatch);
    }
  }

  @Command(
      header = "Boot the simulator, and wait until it is ready.",
      footer = {"%nExamples:", "  truetap boot --timeout 3m"})
  static final class Boot extends Change {
    @Override
    public Receipt perform(Invocation in) {
      return device(in).boot();
    }
  }

  @Command(
      header = "End the runner, and shut the simulator down.",
      footer = {"%nExamples:", "  truetap shutdown"})
  static final class ShutDown extends Change {
    @Override
    public Receipt perform(Invocation in) {
      return device(in).shutDown();
    }
  }

  @Command(
      header = "Shut the simulator down, and erase its apps and settings.",
      footer = {"%nExamples:", "  truetap erase --yes"})
  static final class Erase extends Change {
    @Option(names = "--yes", description = "Required, since the target may be a remembered one.")
    private boolean confirmed;

    @Override
    public Receipt perform(Invocation in) {
      if (!confirmed) {
        throw Failure.badInput(
            "This erases all apps and data of the simulator. Add --yes to do that.");
      }
      return device(in).erase();
    }
  }
}

package dev.truetap.internal.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.session.Simctl;
import dev.truetap.internal.wire.Requests;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** The calls that go through {@code simctl}. */
public final class AppPlans {
  private AppPlans() {}

  /** Starts the app afresh. */
  public static Plan launch(Requests requests) {
    String app = Checks.bundleId(requests.app());
    return Plan.of(
        "launch",
        List.of(app),
        call -> {
          if (call.hasSimctl()) {
            call.simctl(
                new Simctl.Command("launch", List.of("--terminate-running-process"), List.of(app)),
                false);
            // The runner still holds the old process.
            call.finish(requests.plain("targetReset"));
          } else {
            call.send(requests.plain("terminate"));
            call.finish(requests.plain("activate"));
          }
        });
  }

  public static Plan install(Path bundle) {
    String path = Checks.present("The app bundle", bundle).toAbsolutePath().toString();
    if (!Files.exists(bundle)) {
      throw Failure.badInput("There is no app bundle at " + Printable.of(path) + ".");
    }
    return Plan.of(
        "install", List.of(path), call -> call.simctl(Simctl.Command.of("install", path), true));
  }

  /** Opens the URL, and accepts the prompt with which iOS may ask whether to open its app. */
  public static Plan openUrl(Requests requests, String url) {
    String ascii = asciiUrl(url);
    return Plan.of(
        "openurl",
        List.of(ascii),
        call -> {
          call.simctl(Simctl.Command.of("openurl", ascii), false);
          AlertPlans.confirmLink(call, requests, !ascii.regionMatches(true, 0, "http", 0, 4));
        });
  }

  /** Percent-encodes all but printable ASCII, which an argument would lose under {@code LANG=C}. */
  public static String asciiUrl(String url) {
    if (!Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:")
        .matcher(Checks.notEmpty("The URL", url))
        .lookingAt()) {
      throw Failure.badInput("The URL must start with a scheme, as in shop://cart.");
    }
    StringBuilder ascii = new StringBuilder();
    for (byte b : url.getBytes(UTF_8)) {
      ascii.append(
          b > ' ' && b < 127
              ? String.valueOf((char) b)
              : "%" + HexFormat.of().withUpperCase().toHexDigits(b));
    }
    return ascii.toString();
  }
}

package dev.truetap.internal.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Alert;
import dev.truetap.AppState;
import dev.truetap.Node;
import dev.truetap.SnapshotOptions;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Replies;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Reads and answers alerts and system prompts. The runner looks only once, so the waits are here.
 */
public final class AlertPlans {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration WAIT_TO_ANSWER = Duration.ofSeconds(10);

  /** How long a link that has not brought its app to the front may take to raise its prompt. */
  private static final Duration WAIT_FOR_LINK = Duration.ofSeconds(2);

  private interface AlertLook {
    Optional<Envelope.Ok> send() throws InterruptedException;
  }

  private AlertPlans() {}

  /** The alert that is showing, or that shows within the wait. */
  static Optional<Alert> read(Call call, Requests requests, Duration wait)
      throws InterruptedException {
    Deadline until = Deadline.after(call.clock(), wait);
    try {
      Alert seen =
          Replies.alert(
              await(call, () -> Optional.of(call.send(requests.lookAtAlert())), until)
                  .orElseThrow());
      return Optional.of(new Alert(text(call, requests, seen), seen.buttons(), seen.title()));
    } catch (Failure failure) {
      if (isAbsence(failure)) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  /** Waits for an alert and answers it. The result's {@code button} names what was pressed. */
  static Plan answer(Requests requests, boolean accept) {
    Request answer = requests.answerAlert(accept);
    return Plan.of(List.of(answer))
        .by(
            call -> {
              Deadline until = Deadline.after(call.clock(), WAIT_TO_ANSWER);
              Optional<String> button =
                  await(call, () -> call.sendOptional(requests.lookAtAlert()), until)
                      .flatMap(seen -> AlertButtons.chosen(Replies.alert(seen).buttons(), accept));
              ObjectNode data = (ObjectNode) call.finish(answer).data();
              button.ifPresent(label -> call.report(data.put("button", label)));
            });
  }

  /**
   * Accepts the prompt with which iOS asks whether to open a link in its app, if one shows. No
   * other alert is touched. The link has gone to the simulator by now, so a look that fails is a
   * warning.
   */
  static void confirmLink(Call call, Requests given, boolean forAnApp) throws InterruptedException {
    // The runner looks for a system prompt whichever app it is told.
    Requests requests = given.app() == null ? new Requests("com.apple.springboard") : given;
    Deadline until = Deadline.after(call.clock(), forAnApp ? WAIT_FOR_LINK : Duration.ZERO);
    JsonNode alert;
    try {
      alert =
          linkAlert(call, requests, until, given.app() != null).map(Envelope.Ok::data).orElse(null);
    } catch (Failure failure) {
      call.warn("iOS may still be asking whether to open the link. " + failure.what());
      return;
    }
    if (alert != null && alert.path("launchConfirmationPrompt").booleanValue()) {
      call.finish(requests.answerAlert(true));
    }
  }

  private static Optional<Envelope.Ok> linkAlert(
      Call call, Requests requests, Deadline until, boolean appIsKnown)
      throws InterruptedException {
    while (true) {
      try {
        return call.sendOptional(requests.lookAtAlert());
      } catch (Failure failure) {
        if (!isAbsence(failure)) {
          throw failure;
        }
      }
      if (until.expired() || (appIsKnown && isInFront(call, requests)) || !call.pause(POLL)) {
        return Optional.empty();
      }
    }
  }

  private static boolean isInFront(Call call, Requests requests) throws InterruptedException {
    return call.sendOptional(requests.plain("appState"))
        .map(reply -> Replies.appState(reply) == AppState.RUNNING_FOREGROUND)
        .orElse(true);
  }

  /** Looks until an alert shows, and then throws the runner's last refusal if none has. */
  private static Optional<Envelope.Ok> await(Call call, AlertLook look, Deadline until)
      throws InterruptedException {
    while (true) {
      try {
        return look.send();
      } catch (Failure failure) {
        if (!isAbsence(failure) || until.expired() || !call.pause(until.atMost(POLL))) {
          throw failure;
        }
      }
    }
  }

  private static boolean isAbsence(Failure failure) {
    return failure.code().equals("ALERT_NOT_FOUND");
  }

  /**
   * The runner gives an alert's title alone, so the rest comes from a snapshot. There is none of an
   * app that is not in front, and the title then stands alone.
   */
  private static String text(Call call, Requests requests, Alert alert)
      throws InterruptedException {
    List<Node> nodes;
    try {
      nodes =
          call.sendOptional(requests.snapshot(SnapshotOptions.ALL.withObserveOnly()))
              .map(reply -> call.saw(Replies.snapshot(reply)).nodes())
              .orElse(List.of());
    } catch (Failure failure) {
      if (failure.code().equals("OBSERVATION_UNAVAILABLE")) {
        return alert.title();
      }
      throw failure;
    }
    Set<Integer> inside = new HashSet<>();
    Set<String> lines = new LinkedHashSet<>();
    for (Node node : nodes) {
      boolean isAlert = node.type().equals("Alert") || node.type().equals("Sheet");
      if (isAlert || (inside.contains(node.parentIndex()) && !node.type().equals("Button"))) {
        inside.add(node.index());
        if (node.type().equals("StaticText") && node.label() != null) {
          lines.add(node.label().strip());
        }
      }
    }
    // Without its title, what the snapshot shows is another alert.
    return lines.remove(alert.title()) && !lines.isEmpty()
        ? alert.title() + "\n" + String.join("\n", lines)
        : alert.title();
  }
}

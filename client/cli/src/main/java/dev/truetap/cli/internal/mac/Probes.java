package dev.truetap.cli.internal.mac;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Attempt;
import dev.truetap.Control;
import dev.truetap.Device;
import dev.truetap.Direction;
import dev.truetap.Locator;
import dev.truetap.Node;
import dev.truetap.Point;
import dev.truetap.Receipt;
import dev.truetap.Rect;
import dev.truetap.Secret;
import dev.truetap.Touch;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.dispatch.Runner;
import dev.truetap.internal.dispatch.Session;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.session.SessionFile;
import dev.truetap.internal.text.WireNames;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.transport.Endpoint;
import dev.truetap.internal.transport.HttpTransport;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Outcome;
import dev.truetap.internal.wire.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/**
 * The smoke suite: what Truetap takes for granted about a runner, tried on the Settings app. The
 * probes run in order, and each leaves Settings as the next expects it.
 */
final class Probes {
  static final String SETTINGS = "com.apple.Preferences";

  private static final String ABSENT = "truetap-smoke-no-such-element";
  private static final String GENERAL = "label=General";
  private static final String ABOUT = "label=About";
  private static final String SEARCH = "type=SearchField";
  private static final String SWITCH_ROW = "label=Auto-Capitalization";
  private static final Duration WAIT = Duration.ofSeconds(10);

  record Probe(String name, Callable<Finding> work) {
    Finding run() {
      try {
        return Failure.guard(this::attempt);
      } catch (Failure failure) {
        return Finding.of(failure);
      }
    }

    private Finding attempt() throws Exception {
      try {
        return work.call();
      } catch (BareCommands.NoAnswer e) {
        return new Finding("could not be tried", List.of(), e.getMessage());
      }
    }
  }

  private final Device device;
  private final Path home;
  private final Session session;
  private final BareCommands bare;
  private final SnapshotProbes snapshots;
  private final FenceProbes fences;
  private String refusedId = ABSENT;
  private String tapId = ABSENT;

  Probes(Device device, Path home) {
    this.device = device;
    this.home = home;
    this.session = ExecutorDevice.local(device).engine().session();
    this.bare = new BareCommands(session);
    this.fences = new FenceProbes(bare);
    this.snapshots = new SnapshotProbes(bare);
  }

  List<Probe> all() {
    return List.of(
        new Probe("launch", () -> after(device.launch(), () -> WireNames.camel(device.appState()))),
        new Probe("direct route", () -> route(Attempt.Route.DIRECT)),
        new Probe("curl route", () -> route(Attempt.Route.SIMCTL)),
        new Probe("wrong token", this::wrongToken),
        new Probe("unknown command", () -> reply("truetapSmoke", Json.object(), "")),
        new Probe("viewport", this::viewport),
        new Probe("snapshot", this::snapshot),
        new Probe("snapshot backend", snapshots::backend),
        new Probe("inherited labels", snapshots::inheritedLabels),
        new Probe("type names", snapshots::typeNames),
        new Probe("dropped wrappers", snapshots::droppedWrappers),
        new Probe("clipped rects", snapshots::clippedRects),
        new Probe("hit test in sight", () -> snapshots.hitTestInSight("General")),
        new Probe("hit test off screen", snapshots::hitTestOffScreen),
        new Probe("query for a captioned row", () -> snapshots.query("label", "General")),
        new Probe("screenshot", this::screenshot),
        new Probe("text that is there", () -> reply("findText", text("General"), "found")),
        new Probe("text that is not", () -> reply("findText", text(ABSENT), "found")),
        new Probe("query for nothing", () -> reply("querySelector", nothing(), "found")),
        new Probe(
            "no alert", () -> reply("alert", Json.object().put("timeoutMs", WAIT.toMillis()), "")),
        new Probe(
            "alert watchdog",
            () -> bare.finding("alert", Json.object().put("timeoutMs", 1), "message")),
        new Probe("busy flag", this::busyFlag),
        new Probe("tap on nothing", this::tapOnNothing),
        new Probe("journal of a refusal", () -> journal(refusedId)),
        new Probe("journal of no command", () -> journal(UUID.randomUUID().toString())),
        new Probe("tap on an element", this::tap),
        new Probe("journal of a tap", () -> journal(tapId)),
        new Probe("log of a tap", this::log),
        new Probe("fence on a free id", fences::onAFreeId),
        new Probe("fence before its command", fences::beforeItsCommand),
        new Probe("fence after its command", () -> fences.afterItsCommand(tapId)),
        new Probe("witness", fences::witness),
        new Probe("back", () -> after(device.press(Control.BACK_IN_APP), this::firstScreen)),
        new Probe("synthesized tap", () -> tapAtPoint(true)),
        new Probe("tap through XCTest", () -> tapAtPoint(false)),
        new Probe("switch row", this::switchRow),
        new Probe("sequence", this::sequence),
        new Probe("scroll", this::scroll),
        new Probe("hiding no keyboard", this::dismissKeyboard),
        new Probe("empty field", this::emptyField),
        new Probe("typing", this::typing),
        new Probe("keyboard", snapshots::keyboard),
        new Probe("window order", snapshots::windowOrder),
        new Probe("replace without a point", this::replaceWithoutAPoint),
        new Probe("hiding the keyboard", this::dismissKeyboard),
        new Probe("read of an ended app", this::endedApp),
        new Probe("restart", this::restart));
  }

  private Finding route(Attempt.Route route) {
    Outcome outcome =
        runner()
            .transport(route)
            .attempt(Request.uptime().body(UUID.randomUUID().toString()), WAIT);
    return outcome instanceof Outcome.Replied replied
            && replied.envelope() instanceof Envelope.Ok ok
        ? Finding.of("answers", ok.data())
        : new Finding("does not answer", List.of(), String.valueOf(outcome.error()));
  }

  private Finding wrongToken() throws IOException {
    try (HttpTransport stranger =
        new HttpTransport(Endpoint.loopback(launch().port(), Secret.of(Digests.random(32))))) {
      Outcome outcome = stranger.attempt(Request.uptime().body(UUID.randomUUID().toString()), WAIT);
      return outcome instanceof Outcome.Replied replied
          ? Finding.of(
              "HTTP "
                  + replied.status()
                  + (replied.envelope() instanceof Envelope.Refusal no ? " " + no.code() : " ok"))
          : new Finding("does not answer", List.of(), String.valueOf(outcome.error()));
    }
  }

  private Finding viewport() {
    Rect area = device.viewport();
    return Finding.of(area.height() > area.width() && area.width() > 0 ? "upright" : "not upright");
  }

  private Finding snapshot() throws IOException {
    List<Node> nodes = device.snapshot().nodes();
    boolean ordered = nodes.stream().allMatch(node -> node.parentIndex() < node.index());
    JsonNode data = data(device.raw("snapshot", "{}"));
    return Finding.of(
        "the root is "
            + nodes.stream().findFirst().map(Node::type).orElse("missing")
            + (ordered ? ", parents come first" : ", a parent comes after its child"),
        data);
  }

  private Finding screenshot() {
    byte[] image = device.screenshot();
    return Finding.of(image.length > 4 && image[1] == 'P' && image[2] == 'N' ? "a PNG" : "no PNG");
  }

  private Finding tapOnNothing() throws IOException {
    try {
      return Finding.of("ok", data(device.raw("tap", Json.text(nothing()))));
    } catch (Failure refusal) {
      refusedId = Objects.requireNonNullElse(refusal.details().commandId(), ABSENT);
      return refused(refusal);
    }
  }

  private Finding journal(String commandId) throws IOException {
    return reply("status", Json.object().put("statusCommandId", commandId), "lifecycleState");
  }

  private Finding tap() throws IOException {
    find(GENERAL).scrollIntoView();
    Receipt receipt = find(GENERAL).tap();
    receipt.attempts().stream()
        .filter(attempt -> attempt.command().equals("tap"))
        .forEach(attempt -> tapId = attempt.commandId());
    find(ABOUT).expect().toBeVisible();
    return Finding.of("General opens", data(receipt));
  }

  private Finding log() throws InterruptedException {
    Deadline deadline = Deadline.after(WAIT);
    while (!runner().log().search(tapId).completed()) {
      if (deadline.expired()) {
        return Finding.of("has no line for it");
      }
      deadline.sleep(Duration.ofMillis(100));
    }
    return Finding.of("says that it completed");
  }

  private String firstScreen() {
    find(ABOUT).expect().toBeHidden();
    return "General closes";
  }

  /** The look that the watchdog gave up on is still running, and must end by itself. */
  private Finding busyFlag() throws IOException, InterruptedException {
    Deadline deadline = Deadline.after(WAIT.multipliedBy(3));
    while (bare.data("uptime", Json.object()).path("runnerMainThreadBusy").asBoolean(true)) {
      if (deadline.expired()) {
        return Finding.of("is absent, or does not clear");
      }
      deadline.sleep(Duration.ofMillis(100));
    }
    bare.data("gestureViewport", Json.object());
    return Finding.of("clears, and commands run again");
  }

  private Finding tapAtPoint(boolean synthesized) throws IOException {
    Point point = general().center();
    JsonNode data =
        bare.data(
            "tap",
            Json.object().put("x", point.x()).put("y", point.y()).put("synthesized", synthesized));
    find(ABOUT).expect().toBeVisible();
    device.press(Control.BACK_IN_APP);
    return Finding.of(
        data.has("gestureFallback") ? "General opens, by the fallback" : "General opens", data);
  }

  /** Only looks at the switch, since a tap would change a setting. */
  private Finding switchRow() {
    try {
      find(GENERAL).tap();
      find("label=Keyboard").scrollIntoView();
      find("label=Keyboard").tap();
      find(SWITCH_ROW).scrollIntoView();
      List<Node> matches = find(SWITCH_ROW).all();
      boolean state =
          matches.stream().allMatch(node -> String.valueOf(node.value()).matches("[01]"));
      return Finding.of(
          "matches: "
              + matches.size()
              + (state ? ", with the state as" : ", with no state as")
              + " value");
    } finally {
      device.launch();
    }
  }

  private Finding dismissKeyboard() throws IOException {
    return bare.finding("keyboardDismiss", Json.object(), "wasVisible");
  }

  private Finding emptyField() throws IOException {
    find(SEARCH).scrollIntoView(Direction.UP);
    return snapshots.emptyField();
  }

  private Finding replaceWithoutAPoint() throws IOException {
    return bare.finding("type", text("Sound").put("textEntryMode", "replace"), "message");
  }

  private Finding sequence() throws IOException {
    Point point = general().center();
    Receipt receipt = device.series(List.of(Touch.tap(point.x(), point.y())));
    find(ABOUT).expect().toBeVisible();
    device.press(Control.BACK_IN_APP);
    return Finding.of("General opens, steps: " + receipt.steps(), data(receipt));
  }

  private Finding scroll() throws IOException {
    double before = general().y();
    Receipt receipt = device.scrollBy(Direction.DOWN, 100);
    boolean rose = find(GENERAL).all().stream().allMatch(node -> node.rect().y() < before);
    return Finding.of(
        rose ? "down moves the rows up" : "down does not move the rows up", data(receipt));
  }

  private Finding typing() {
    Locator search = find(SEARCH);
    search.scrollIntoView(Direction.UP);
    search.fill("Keyboard");
    search.expect().toHaveValue("Keyboard");
    return Finding.of("the field has the text");
  }

  private Finding endedApp() throws IOException {
    device.terminate();
    return reply("snapshot", Json.object(), "");
  }

  /** The proof that nothing lands late rests on simctl's power to end the runner. */
  private Finding restart() throws IOException {
    String before = runner().id();
    session.simctl().orElseThrow().run(Simctl.Command.of("terminate", launch().bundleId()), WAIT);
    device.appState();
    return Finding.of(
        runner().id().equals(before)
            ? "the runner outlives simctl terminate"
            : "a new runner answers, and its journal says "
                + WireNames.camel(device.status(tapId)));
  }

  /**
   * Sends a command. The finding is its refusal, or else the value of one field, if one is named.
   */
  private Finding reply(String command, ObjectNode fields, String field) throws IOException {
    try {
      JsonNode data = data(device.raw(command, Json.text(fields)));
      return Finding.of(field.isEmpty() ? "ok" : field + " is " + data.path(field).asText(), data);
    } catch (Failure refusal) {
      return refused(refusal);
    }
  }

  /** A refusal by the runner is an answer. Any other failure is not. */
  private static Finding refused(Failure failure) {
    return failure.row().startsWith("ios-runner.reply.")
        ? Finding.of("refused with " + failure.code())
        : Finding.of(failure);
  }

  private static Finding after(Receipt receipt, Supplier<String> outcome) throws IOException {
    return Finding.of(outcome.get(), data(receipt));
  }

  private Rect general() {
    find(GENERAL).scrollIntoView();
    return find(GENERAL).waitFor().rect();
  }

  private Locator find(String selector) {
    return device.withTimeout(WAIT.multipliedBy(2)).find(selector);
  }

  private Runner runner() {
    return session.runner().orElseThrow(Probes::noRunner);
  }

  private SessionFile.Launch launch() throws IOException {
    return SessionFile.read(SessionFile.path(home, session.identity()))
        .map(SessionFile::runner)
        .orElseThrow(Probes::noRunner);
  }

  static Failure noRunner() {
    return Failure.of(Row.SESSION_START_FAILED, "No runner is up.");
  }

  private static JsonNode data(Receipt receipt) throws IOException {
    return Json.tree(receipt.data().getBytes(UTF_8));
  }

  private static ObjectNode text(String text) {
    return Json.object().put("text", text);
  }

  private static ObjectNode nothing() {
    return Json.object().put("selectorKey", "id").put("selectorValue", ABSENT);
  }
}

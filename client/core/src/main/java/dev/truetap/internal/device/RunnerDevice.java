package dev.truetap.internal.device;

import dev.truetap.Alert;
import dev.truetap.AppState;
import dev.truetap.CommandState;
import dev.truetap.Control;
import dev.truetap.Device;
import dev.truetap.Direction;
import dev.truetap.Locator;
import dev.truetap.Node;
import dev.truetap.Orientation;
import dev.truetap.Outline;
import dev.truetap.Receipt;
import dev.truetap.Rect;
import dev.truetap.Secret;
import dev.truetap.Selector;
import dev.truetap.SelectorKey;
import dev.truetap.Snapshot;
import dev.truetap.SnapshotOptions;
import dev.truetap.Touch;
import dev.truetap.Typing;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.dispatch.Session;
import dev.truetap.internal.element.Elements;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Replies;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import dev.truetap.internal.wire.Series;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The device that users get.
 *
 * @param home Truetap's home folder
 */
public record RunnerDevice(Calls calls, Path home) implements Device {
  /** The calls behind a device, for the parts of Truetap that compose their own. */
  public static Calls callsOf(Device device) {
    return ((RunnerDevice) device).calls();
  }

  /** The session behind a device. */
  public static Session sessionOf(Device device) {
    return callsOf(device).engine().session();
  }

  /** The elements of a device, for the command line's views of them. */
  public static Elements elementsOf(Device device) {
    return ((RunnerDevice) device).elements();
  }

  @Override
  public Device withApp(String bundleId) {
    return view(() -> calls.withApp(Checks.bundleId(bundleId)));
  }

  @Override
  public Device withTimeout(Duration timeout) {
    return view(() -> calls.withTimeout(Checks.timeout("The timeout", timeout)));
  }

  @Override
  public Device withKey(String key) {
    return view(() -> calls.withKey(key));
  }

  @Override
  public Device withPostcondition(String selector) {
    return new RunnerDevice(elements().withPostcondition(selector, true), home);
  }

  @Override
  public Device withPostcondition(Selector selector, boolean visible) {
    return new RunnerDevice(elements().withPostcondition(source(selector), visible), home);
  }

  @Override
  public Locator find(String selector) {
    return elements().find(selector);
  }

  @Override
  public Locator find(Selector selector) {
    return elements().find(source(selector));
  }

  @Override
  public Outline outline(Outline.Option... options) {
    return elements().outline(options);
  }

  @Override
  public Snapshot snapshot() {
    return snapshot(SnapshotOptions.ALL);
  }

  @Override
  public Snapshot snapshot(SnapshotOptions options) {
    return read(requests -> requests.snapshot(options), reply -> Replies.snapshot(reply, options));
  }

  @Override
  public Optional<Node> query(SelectorKey key, String value) {
    return read(requests -> requests.query(key, value), Replies::match);
  }

  @Override
  public boolean hasText(String text) {
    return read(requests -> requests.findText(text), Replies::found);
  }

  @Override
  public String readText(double x, double y) {
    return read(requests -> requests.readText(x, y), Replies::text);
  }

  @Override
  public byte[] screenshot() {
    return read(Requests::screenshot, Replies::screenshot);
  }

  @Override
  public Rect viewport() {
    return read(requests -> requests.plain("gestureViewport"), Replies::viewport);
  }

  @Override
  public AppState appState() {
    return read(requests -> requests.plain("appState"), Replies::appState);
  }

  @Override
  public Optional<Alert> alert(Duration wait) {
    return calls.read(
        call -> {
          Checks.millis("The wait for an alert", wait, Requests.RUNNER_LIMIT);
          return AlertPlans.read(call, calls.requests(), wait);
        });
  }

  @Override
  public CommandState status(String commandId) {
    return read(
        requests -> Request.status(Checks.notEmpty("The command id", commandId)), Replies::state);
  }

  @Override
  public Duration uptime() {
    return read(requests -> Request.uptime(), Replies::uptime);
  }

  @Override
  public Receipt tap(double x, double y) {
    return mutate(requests -> requests.tap(x, y));
  }

  @Override
  public Receipt tap(SelectorKey key, String value) {
    return mutate(requests -> requests.tap(key, value));
  }

  @Override
  public Receipt doubleTap(double x, double y) {
    return mutate(requests -> requests.doubleTap(x, y));
  }

  @Override
  public Receipt longPress(double x, double y, Duration hold) {
    return mutate(requests -> requests.longPress(x, y, hold));
  }

  @Override
  public Receipt drag(double fromX, double fromY, double toX, double toY) {
    return mutate(requests -> requests.drag(fromX, fromY, toX, toY));
  }

  @Override
  public Receipt series(List<Touch> touches) {
    return calls.mutate(() -> Plan.of(Series.chunks(touches, calls.app())));
  }

  @Override
  public Receipt type(String text) {
    return type(Typing.of(text));
  }

  @Override
  public Receipt type(Secret text) {
    return type(Typing.of(text));
  }

  @Override
  public Receipt type(Typing typing) {
    return calls.mutate(() -> KeyboardPlans.type(calls.requests(), typing));
  }

  @Override
  public Receipt scroll(Direction direction) {
    return mutate(requests -> requests.scroll(direction));
  }

  @Override
  public Receipt scroll(Direction direction, double amount) {
    return mutate(requests -> requests.scroll(direction, amount));
  }

  @Override
  public Receipt scrollBy(Direction direction, double points) {
    return mutate(requests -> requests.scrollBy(direction, points));
  }

  @Override
  public Receipt acceptAlert() {
    return calls.mutate(() -> AlertPlans.answer(calls.requests(), true));
  }

  @Override
  public Receipt dismissAlert() {
    return calls.mutate(() -> AlertPlans.answer(calls.requests(), false));
  }

  @Override
  public Receipt press(Control control) {
    return control == Control.KEYBOARD_DISMISS
        ? calls.mutate(() -> KeyboardPlans.hide(calls.requests(), false))
        : mutate(requests -> requests.press(control));
  }

  @Override
  public Receipt rotate(Orientation orientation) {
    return mutate(requests -> requests.rotate(orientation));
  }

  @Override
  public Receipt copyToPasteboard(String text) {
    return mutate(requests -> requests.pasteboardWrite(text));
  }

  @Override
  public Receipt launch() {
    return calls.mutate(() -> AppPlans.launch(calls.requests()));
  }

  @Override
  public Receipt activate() {
    return mutate(requests -> requests.plain("activate"));
  }

  @Override
  public Receipt terminate() {
    return mutate(requests -> requests.plain("terminate"));
  }

  @Override
  public Receipt install(Path bundle) {
    return calls.mutate(() -> AppPlans.install(bundle));
  }

  @Override
  public Receipt openUrl(String url) {
    return calls.mutate(() -> AppPlans.openUrl(calls.requests(), url));
  }

  @Override
  public Receipt raw(String command, String fieldsJson) {
    return mutate(requests -> requests.raw(command, fieldsJson));
  }

  @Override
  public void close() {
    calls.engine().close();
  }

  private Elements elements() {
    return new Elements(calls, home);
  }

  private static @Nullable String source(@Nullable Selector selector) {
    return selector == null ? null : selector.toString();
  }

  private Device view(Supplier<Calls> other) {
    return new RunnerDevice(calls.checked(other), home);
  }

  private <T> T read(Function<Requests, Request> request, Function<Envelope.Ok, T> decode) {
    return calls.read(call -> decode.apply(call.send(request.apply(calls.requests()))));
  }

  private Receipt mutate(Function<Requests, Request> request) {
    return calls.mutate(() -> Plan.of(List.of(request.apply(calls.requests()))));
  }
}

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
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.element.Elements;
import dev.truetap.internal.element.SelectorParser;
import dev.truetap.internal.operation.AppOperations;
import dev.truetap.internal.operation.CallOptions;
import dev.truetap.internal.operation.ElementOperations;
import dev.truetap.internal.operation.Executor;
import dev.truetap.internal.operation.InputOperations;
import dev.truetap.internal.operation.LocalExecutor;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.operation.ReadOperations;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** The device that users get. It maps each method to an operation, which its executor runs. */
public record ExecutorDevice(Executor executor, CallOptions options)
    implements Device, SimulatorCalls {
  /** A device as Truetap's own front ends use it, with the operations that users do not see. */
  public static ExecutorDevice of(Device device) {
    return (ExecutorDevice) device;
  }

  /** The executor of a device on this machine, for tools that test or record the runner itself. */
  public static LocalExecutor local(Device device) {
    if (of(device).executor() instanceof LocalExecutor local && !local.isRemote()) {
      return local;
    }
    throw Failure.badInput("This needs a simulator of this machine.");
  }

  @Override
  public <R> R run(Operation<R> operation) {
    return executor.run(operation, options);
  }

  /** See {@link Executor#settle}. */
  public Optional<Receipt> settle(String key) {
    return executor.settle(key, options);
  }

  /** A view that gives up on an element sooner than its timeout, which still covers the action. */
  public ExecutorDevice withPatience(Duration patience) {
    return view(() -> options.withPatience(patience));
  }

  /** A view that keeps its keys in another folder, where they never expire. */
  public ExecutorDevice withLedger(Path folder) {
    return view(() -> options.withLedger(folder));
  }

  @Override
  public ExecutorDevice withApp(String bundleId) {
    return view(() -> options.withApp(bundleId));
  }

  @Override
  public ExecutorDevice withTimeout(Duration timeout) {
    return view(() -> options.withTimeout(timeout));
  }

  @Override
  public ExecutorDevice withKey(String key) {
    return view(() -> options.withKey(key));
  }

  @Override
  public ExecutorDevice withPostcondition(String selector) {
    return view(() -> options.withPostcondition(selector, true));
  }

  @Override
  public ExecutorDevice withPostcondition(Selector selector, boolean visible) {
    return view(() -> options.withPostcondition(Objects.toString(selector, null), visible));
  }

  @Override
  public Locator find(String selector) {
    return new ExecutorLocator(this, checked(() -> SelectorParser.parse(selector)).source());
  }

  @Override
  public Locator find(Selector selector) {
    return find(checked(() -> Checks.present("The selector", selector)).toString());
  }

  @Override
  public Outline outline(Outline.Option... options) {
    List<Outline.Option> given = Arrays.asList(Checks.present("The options", options));
    Elements.View view =
        run(
            new ElementOperations.ReadOutline(
                false,
                given.contains(Outline.Option.INTERACTIVE),
                given.contains(Outline.Option.DIFF)));
    return new Outline(view.text(), view.snapshot());
  }

  @Override
  public Snapshot snapshot() {
    return snapshot(SnapshotOptions.ALL);
  }

  @Override
  public Snapshot snapshot(SnapshotOptions options) {
    return run(new ReadOperations.TakeSnapshot(options));
  }

  @Override
  public Optional<Node> query(SelectorKey key, String value) {
    return run(new ReadOperations.QueryRunner(key, value));
  }

  @Override
  public boolean hasText(String text) {
    return run(new ReadOperations.HasText(text));
  }

  @Override
  public String readText(double x, double y) {
    return run(new ReadOperations.ReadText(x, y));
  }

  @Override
  public byte[] screenshot() {
    return run(new ReadOperations.TakeScreenshot());
  }

  @Override
  public Rect viewport() {
    return run(new ReadOperations.ReadViewport());
  }

  @Override
  public AppState appState() {
    return run(new AppOperations.ReadAppState());
  }

  @Override
  public Optional<Alert> alert(Duration wait) {
    return run(new ReadOperations.ReadAlert(wait));
  }

  @Override
  public CommandState status(String commandId) {
    return run(new ReadOperations.ReadStatus(commandId));
  }

  @Override
  public Duration uptime() {
    return run(new ReadOperations.ReadUptime());
  }

  @Override
  public Receipt tap(double x, double y) {
    return run(new InputOperations.Tap(x, y));
  }

  @Override
  public Receipt tap(SelectorKey key, String value) {
    return run(new InputOperations.TapByRunner(key, value));
  }

  @Override
  public Receipt doubleTap(double x, double y) {
    return run(new InputOperations.DoubleTap(x, y));
  }

  @Override
  public Receipt longPress(double x, double y, Duration hold) {
    return run(new InputOperations.LongPress(x, y, hold));
  }

  @Override
  public Receipt drag(double fromX, double fromY, double toX, double toY) {
    return run(new InputOperations.Drag(fromX, fromY, toX, toY));
  }

  @Override
  public Receipt swipe(double fromX, double fromY, double toX, double toY, Duration duration) {
    return run(new InputOperations.Swipe(fromX, fromY, toX, toY, duration));
  }

  @Override
  public Receipt pinch(double x, double y, double scale, Duration duration) {
    return run(new InputOperations.Pinch(x, y, scale, duration));
  }

  @Override
  public Receipt series(List<Touch> touches) {
    return run(new InputOperations.TouchSeries(touches));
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
    return run(new InputOperations.Type(typing));
  }

  @Override
  public Receipt scroll(Direction direction) {
    return run(new InputOperations.Scroll(direction, null));
  }

  @Override
  public Receipt scroll(Direction direction, double amount) {
    return run(new InputOperations.Scroll(direction, amount));
  }

  @Override
  public Receipt scrollBy(Direction direction, double points) {
    return run(new InputOperations.ScrollBy(direction, points));
  }

  @Override
  public Receipt acceptAlert() {
    return run(new InputOperations.AnswerAlert(true));
  }

  @Override
  public Receipt dismissAlert() {
    return run(new InputOperations.AnswerAlert(false));
  }

  @Override
  public Receipt press(Control control) {
    return run(
        control == Control.KEYBOARD_DISMISS
            ? new InputOperations.HideKeyboard(false)
            : new InputOperations.Press(control));
  }

  @Override
  public Receipt rotate(Orientation orientation) {
    return run(new InputOperations.Rotate(orientation));
  }

  @Override
  public Receipt copyToPasteboard(String text) {
    return run(new InputOperations.CopyToPasteboard(Secret.of(text)));
  }

  @Override
  public Receipt launch() {
    return run(new AppOperations.Launch(List.of(), true));
  }

  @Override
  public Receipt activate() {
    return run(new AppOperations.Activate());
  }

  @Override
  public Receipt terminate() {
    return run(new AppOperations.Terminate());
  }

  @Override
  public Receipt install(Path bundle) {
    return run(new AppOperations.Install(bundle));
  }

  @Override
  public Receipt openUrl(String url) {
    return run(new AppOperations.OpenUrl(url));
  }

  @Override
  public Receipt raw(String command, String fieldsJson) {
    return run(new InputOperations.Raw(command, Secret.of(fieldsJson)));
  }

  @Override
  public void close() {
    executor.close();
  }

  private ExecutorDevice view(Supplier<CallOptions> other) {
    return new ExecutorDevice(executor, checked(other));
  }

  @Override
  public <T> T checked(Supplier<T> check) {
    try {
      return check.get();
    } catch (Failure failure) {
      throw executor.refuse(failure, options);
    }
  }
}

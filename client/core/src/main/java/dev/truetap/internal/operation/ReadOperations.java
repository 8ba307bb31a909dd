package dev.truetap.internal.operation;

import dev.truetap.Alert;
import dev.truetap.CommandState;
import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.SelectorKey;
import dev.truetap.Snapshot;
import dev.truetap.SnapshotOptions;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.element.ElementTree;
import dev.truetap.internal.wire.Replies;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.time.Duration;
import java.util.Optional;

/** The reads of the screen and the runner, as {@link dev.truetap.Device} describes them. */
public final class ReadOperations {
  private ReadOperations() {}

  public record TakeSnapshot(SnapshotOptions options) implements Operation.Read<Snapshot> {
    @Override
    public Snapshot read(Call call, OperationContext context) throws InterruptedException {
      Snapshot whole =
          call.saw(Replies.snapshot(call.send(context.requests().snapshot(options)), options));
      return options.interactiveOnly() && !options.raw() ? ElementTree.controlsOf(whole) : whole;
    }
  }

  public record QueryRunner(SelectorKey key, String value)
      implements Operation.Read<Optional<Node>> {
    @Override
    public Optional<Node> read(Call call, OperationContext context) throws InterruptedException {
      return Replies.match(call.send(context.requests().query(key, value)));
    }
  }

  public record HasText(String text) implements Operation.Read<Boolean> {
    @Override
    public Boolean read(Call call, OperationContext context) throws InterruptedException {
      return Replies.found(call.send(context.requests().findText(text)));
    }
  }

  public record ReadText(double x, double y) implements Operation.Read<String> {
    @Override
    public String read(Call call, OperationContext context) throws InterruptedException {
      return Replies.text(call.send(context.requests().readText(x, y)));
    }
  }

  public record TakeScreenshot() implements Operation.Read<byte[]> {
    @Override
    public byte[] read(Call call, OperationContext context) throws InterruptedException {
      return Replies.screenshot(call.send(context.requests().screenshot()));
    }
  }

  public record ReadViewport() implements Operation.Read<Rect> {
    @Override
    public Rect read(Call call, OperationContext context) throws InterruptedException {
      return Replies.viewport(call.send(context.requests().plain("gestureViewport")));
    }
  }

  public record ReadAlert(Duration patience) implements Operation.Read<Optional<Alert>> {
    @Override
    public Optional<Alert> read(Call call, OperationContext context) throws InterruptedException {
      Checks.millis("The wait for an alert", patience, Requests.RUNNER_LIMIT);
      return AlertPlans.read(call, context.requests(), patience);
    }
  }

  public record ReadStatus(String commandId) implements Operation.Read<CommandState> {
    @Override
    public CommandState read(Call call, OperationContext context) throws InterruptedException {
      return Replies.state(call.send(Request.status(Checks.notEmpty("The command id", commandId))));
    }
  }

  public record ReadUptime() implements Operation.Read<Duration> {
    @Override
    public Duration read(Call call, OperationContext context) throws InterruptedException {
      return Replies.uptime(call.send(Request.uptime()));
    }
  }
}

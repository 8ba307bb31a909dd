package dev.truetap.internal.grid;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Receipt;
import dev.truetap.SnapshotOptions;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.dispatch.Health;
import dev.truetap.internal.dispatch.Intent;
import dev.truetap.internal.element.Aiming;
import dev.truetap.internal.element.ElementTree;
import dev.truetap.internal.element.SeenElement;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.ledger.Entry;
import dev.truetap.internal.operation.CallOptions;
import dev.truetap.internal.operation.Catalogue;
import dev.truetap.internal.operation.ElementOperations;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.operation.ReadOperations;
import dev.truetap.internal.operation.RemoteSession;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.time.Durations;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The client's end. It sends a mutation once, and after a lost hop only asks what became of it. */
public final class GridSession implements RemoteSession {
  /** A little more than a Grid's queue holds a request by default. */
  public static final Duration QUEUE_WAIT = Duration.ofSeconds(330);

  /** A Mac forgets a settled key after 30 days, and then its absence proves nothing. */
  private static final Duration KEYS_LAST = Entry.KEPT.minusDays(1);

  private static final Duration LEAST_TIME_TO_ASK = Duration.ofSeconds(2);
  private static final Duration POLL = Duration.ofMillis(100);
  private static final int MOST_REQUEST_BYTES = 1000 * 1000;
  private static final String PLACE = "grid ";

  private final GridLease lease;
  private final FileTransfer files;
  private final Duration allowance;
  private final Path log;
  private final Health health = new Health(() -> {});
  private long hops;

  /** The allowance is the time beyond a call's deadline in which the Mac may start a runner. */
  public GridSession(
      GridClient client,
      @Nullable String udid,
      Path home,
      Duration allowance,
      Consumer<String> progress)
      throws InterruptedException {
    this.lease = new GridLease(client, udid, QUEUE_WAIT, progress);
    this.files = new FileTransfer(lease);
    this.allowance = allowance;
    this.log = home.resolve("logs").resolve("grid-" + UUID.randomUUID() + ".log");
  }

  /** The app to act on if the user names none. */
  public @Nullable String defaultApp() {
    return lease.held().app();
  }

  @Override
  public <R> R read(Operation.Read<R> operation, CallOptions options, Call call)
      throws InterruptedException {
    Deadline deadline = Deadline.after(call.remaining());
    JsonNode result =
        open(lease.insist("run", hop(0, operation, options, call), deadline, allowance), call);
    Type type =
        ((ParameterizedType) operation.getClass().getGenericInterfaces()[0])
            .getActualTypeArguments()[0];
    @SuppressWarnings("unchecked") // That type is R.
    R value =
        (R)
            (type instanceof ParameterizedType outer && outer.getRawType() == Optional.class
                ? Optional.ofNullable(result)
                    .filter(any -> !any.isNull())
                    .map(json -> decode(json, outer.getActualTypeArguments()[0]))
                : decode(result, type));
    return value;
  }

  @Override
  public void mutate(Operation.Mutation operation, CallOptions options, Call call)
      throws InterruptedException {
    if (operation instanceof ElementOperations.TouchChosen touch) {
      touch(touch, options, call);
      return;
    }
    send(files.uploadFor(operation, allowance), options, call);
    files.after(operation, call, allowance);
  }

  /** A chooser is code, and cannot travel. It chooses here, and the Mac touches what was seen. */
  private void touch(ElementOperations.TouchChosen touch, CallOptions options, Call call)
      throws InterruptedException {
    Deadline patience = Deadline.after(touch.patience());
    while (true) {
      ElementTree tree =
          new ElementTree(
              read(new ReadOperations.TakeSnapshot(SnapshotOptions.ALL), options, call));
      try {
        SeenElement seen = new SeenElement(touch.chooser().choose(tree));
        send(
            new ElementOperations.TouchChosen(seen, touch.spot(), touch.gesture(), Duration.ZERO),
            options,
            call);
        return;
      } catch (Failure failure) {
        boolean again =
            failure.is(Row.ELEMENT_STALE_REF) || (Aiming.mayPass(failure) && !patience.expired());
        if (!again || !call.pause(POLL)) {
          throw failure;
        }
      }
    }
  }

  private void send(Operation.Mutation operation, CallOptions options, Call call)
      throws InterruptedException {
    Deadline deadline = Deadline.after(call.remaining());
    while (true) {
      GridLease.Held held = lease.held();
      Hop hop = hop(++hops, operation, options, call);
      Intent intent =
          new Intent(
              hop.name(),
              held.session() + " " + hop.number(),
              1,
              true,
              false,
              place(held),
              null,
              System.currentTimeMillis(),
              true,
              false,
              null);
      try {
        call.delegate(intent, () -> Optional.of(deliver(hop, intent, call)));
        return;
      } catch (Failure failure) {
        // Nothing has left this machine, so this is still the first send.
        if (!failure.is(Row.GRID_UNREACHABLE) || deadline.expired()) {
          throw failure;
        }
        lease.insist("hello", Json.object(), deadline, Duration.ZERO);
      }
    }
  }

  private Receipt deliver(Hop hop, Intent intent, Call call) throws InterruptedException {
    GridClient.Reply reply = lease.send("run", hop, call.remaining().plus(allowance));
    if (reply instanceof GridClient.Value value) {
      return receipt(value.json(), call);
    }
    GridClient.NoValue lost = (GridClient.NoValue) reply;
    if (!lost.written()) {
      throw Failure.of(Row.GRID_UNREACHABLE, "The Grid cannot be reached: " + lost.why() + ".");
    }
    call.observer()
        .onRecovery(
            "The hop through the Grid was lost ("
                + lost.why()
                + "), so the Mac was asked by its key.");
    return ask(intent, call);
  }

  @Override
  public Optional<Receipt> askElsewhere(Intent intent, Call call) throws InterruptedException {
    if (intent.runner() == null || !intent.runner().startsWith(PLACE)) {
      return Optional.empty();
    }
    if (System.currentTimeMillis() - intent.until() > KEYS_LAST.toMillis()) {
      throw unanswered("The Mac may have forgotten its key since.");
    }
    return Optional.of(ask(intent, call));
  }

  private Receipt ask(Intent intent, Call call) throws InterruptedException {
    String[] id = intent.commandId().split(" ", 2);
    Duration time =
        Durations.shorter(call.remaining(), LEAST_TIME_TO_ASK)
            ? LEAST_TIME_TO_ASK
            : call.remaining();
    JsonNode answer = null;
    try {
      if (place(lease.held()).equals(intent.runner())) {
        answer =
            lease.insist(
                "ask",
                new Hop.Question(id[0], Long.parseLong(id[1]), time),
                Deadline.after(time),
                allowance);
      }
    } catch (Failure unreachable) {
      throw unanswered(unreachable.what());
    }
    // Checked again, since the question may have needed a new session.
    if (answer == null || !place(lease.held()).equals(intent.runner())) {
      throw unanswered(
          "It went to simulator "
              + String.valueOf(intent.runner()).split(" ", 3)[1]
              + ", whose ledger this session does not reach.");
    }
    return receipt(answer, call);
  }

  private static Failure unanswered(String why) {
    return Failure.of(Row.GRID_HOP_LOST, "No answer tells what became of the action. " + why);
  }

  private static String place(GridLease.Held held) {
    return PLACE + held.udid() + " " + held.mac().ledger();
  }

  private Hop hop(long number, Operation<?> operation, CallOptions options, Call call) {
    JsonNode arguments = Catalogue.arguments(operation);
    if (Json.bytes(arguments).length > MOST_REQUEST_BYTES) {
      throw Failure.badInput(
          "On a Grid, the arguments of a call may have " + MOST_REQUEST_BYTES + " bytes.");
    }
    Duration timeout = Duration.ofMillis(Math.max(1, call.remaining().toMillis()));
    return new Hop(
        number,
        Catalogue.name(operation.getClass()),
        arguments,
        options.app(),
        timeout,
        call.observer().observing());
  }

  private Receipt receipt(JsonNode answer, Call call) {
    return (Receipt) decode(open(answer, call), Receipt.class);
  }

  /** Tells the listeners what happened on the Mac, and returns the result or throws the error. */
  private @Nullable JsonNode open(JsonNode json, Call call) {
    Hop.Answer answer = (Hop.Answer) decode(json, Hop.Answer.class);
    copyToLog(answer.runnerLog());
    answer.events().forEach(event -> event.tell(call));
    if (answer.error() != null) {
      throw answer.error().failure();
    }
    return answer.result();
  }

  private void copyToLog(String lines) {
    try {
      if (!lines.isEmpty()) {
        PrivateFiles.folder(PrivateFiles.parent(log));
        Files.writeString(log, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(GridSession.class)
          .warn("The runner's log was not kept: {}", e.toString());
    }
  }

  private static Object decode(@Nullable JsonNode json, Type type) {
    return Objects.requireNonNull(
        Catalogue.mapper().convertValue(json, Catalogue.mapper().constructType(type)),
        "The Mac's answer has no result");
  }

  @Override
  public String identity() {
    return lease.held().udid();
  }

  @Override
  public boolean hasSimctl() {
    return lease.held().mac().simctl();
  }

  @Override
  public Optional<Path> runnerLog() {
    return Optional.of(log);
  }

  @Override
  public Health health() {
    return health;
  }

  @Override
  public void close() {
    try (lease) {
      files.finish(allowance);
    }
  }
}

package dev.truetap.internal.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Attempt.Route;
import dev.truetap.Touch;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.policy.Budget.Restarts;
import dev.truetap.internal.policy.Observation.LogProgress;
import dev.truetap.internal.policy.Observation.Purpose;
import dev.truetap.internal.wire.Outcome;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import dev.truetap.internal.wire.Series;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** What has been seen of one command so far. Each attempt takes the route that is next in turn. */
record Story(Request request, Evidence evidence, Budget budget) {
  static final Request TAP = new Requests("app").tap(1, 2);
  static final Request READ = new Requests("app").plain("appState");
  static final Request SEQUENCE =
      Series.chunks(List.of(Touch.tap(1, 2), Touch.tap(3, 4)), "app").get(0);

  static final Outcome OK = ok("{}");
  static final Outcome REFUSED = new Outcome.NotWritten("refused", true);
  static final Outcome BROKEN = new Outcome.Lost(Outcome.Loss.BROKEN, "broken");
  static final Outcome TIMED_OUT = new Outcome.Lost(Outcome.Loss.TIMED_OUT, "timed out");

  static final StartResult READY = new StartResult.Ready(Route.DIRECT);

  static Story of(Request request) {
    return of(request, Evidence.Standing.WARM);
  }

  static Story of(Request request, Evidence.Standing standing) {
    return on(request, standing, List.of(Route.DIRECT, Route.SIMCTL), Restarts.AVAILABLE);
  }

  static Story attached(Request request) {
    return on(request, Evidence.Standing.WARM, List.of(Route.DIRECT), Restarts.NEVER);
  }

  static Story on(Request request, Evidence.Standing standing, List<Route> routes, Restarts left) {
    return on(request, standing, routes, left, Witness.NOT_NEEDED);
  }

  /** A command on an attached runner, where a fence needs a witness. */
  static Story attached(Request request, Witness witness) {
    return on(request, Evidence.Standing.WARM, List.of(Route.DIRECT), Restarts.NEVER, witness);
  }

  /** A mutation that an earlier call sent. */
  static Story inherited(Request request, Witness witness) {
    Story fresh = attached(request, witness);
    return new Story(
        request,
        Evidence.inherited(request.command(), List.of(Route.DIRECT), witness),
        fresh.budget);
  }

  private static Story on(
      Request request,
      Evidence.Standing standing,
      List<Route> routes,
      Restarts left,
      Witness witness) {
    return new Story(
        request,
        new Evidence(request.command(), routes, standing, witness),
        new Budget(Duration.ofSeconds(45), Duration.ofSeconds(10), left, true));
  }

  static Outcome ok(String data) {
    return Outcome.ofResponse(200, true, ("{\"ok\":true,\"data\":" + data + "}").getBytes(UTF_8));
  }

  static Outcome error(String code) {
    String json = "{\"ok\":false,\"error\":{\"code\":\"" + code + "\",\"message\":\"m\"}}";
    return Outcome.ofResponse(200, true, json.getBytes(UTF_8));
  }

  static Outcome journal(String state) {
    return ok("{\"lifecycleState\":\"" + state + "\"}");
  }

  static Outcome retained(String data) {
    return ok(
        Json.object()
            .put("lifecycleState", "completed")
            .put("lifecycleResponseJson", "{\"ok\":true,\"data\":" + data + "}")
            .toString());
  }

  static Outcome failed(String code) {
    return ok("{\"lifecycleState\":\"failed\",\"lifecycleErrorCode\":\"" + code + "\"}");
  }

  Story sent(Outcome... outcomes) {
    return tried(Purpose.SEND, outcomes);
  }

  Story probed(Outcome... outcomes) {
    return tried(Purpose.PROBE, outcomes);
  }

  Story asked(Outcome... outcomes) {
    return tried(Purpose.STATUS, outcomes);
  }

  Story fenced(Outcome... outcomes) {
    return tried(Purpose.FENCE, outcomes);
  }

  Story checked(Outcome... outcomes) {
    return tried(Purpose.CHECK_WITNESS, outcomes);
  }

  Story overdue(Purpose purpose) {
    return saw(new Observation.Overdue(purpose, evidence.route()));
  }

  static Outcome[] times(int count, Outcome outcome) {
    return Collections.nCopies(count, outcome).toArray(Outcome[]::new);
  }

  private Story tried(Purpose purpose, Outcome... outcomes) {
    Story story = this;
    for (Outcome outcome : outcomes) {
      story = story.tried(purpose, outcome, 1_000);
    }
    return story;
  }

  Story tried(Purpose purpose, Outcome outcome, long millis) {
    Route route = evidence.routes().isEmpty() ? Route.DIRECT : evidence.route();
    return saw(Observation.Tried.of(purpose, route, outcome, Duration.ofMillis(millis)));
  }

  Story log(boolean completed, LogProgress progress) {
    return saw(new Observation.LogRead(completed, progress));
  }

  Story logSilent() {
    return log(false, LogProgress.GROWING);
  }

  Story logMuted() {
    return saw(new Observation.LogRead(true, true, LogProgress.GROWING));
  }

  Story logProves() {
    return log(true, LogProgress.GROWING);
  }

  Story restarted(StartResult result) {
    return saw(new Observation.Restarted("why", result));
  }

  Story interrupted() {
    return saw(new Observation.Interrupted());
  }

  Story saw(Observation observation) {
    return new Story(request, evidence.with(observation), budget);
  }

  Story left(long millis) {
    return new Story(
        request,
        evidence,
        new Budget(
            Duration.ofMillis(millis), budget.reserve(), budget.restarts(), budget.patient()));
  }

  Story restarts(Restarts left) {
    return new Story(
        request, evidence, new Budget(budget.time(), budget.reserve(), left, budget.patient()));
  }

  Story impatient() {
    return new Story(
        request, evidence, new Budget(budget.time(), budget.reserve(), budget.restarts(), false));
  }

  Decision decide() {
    return Policy.decide(request, evidence, budget);
  }

  Decision.Try tries(Purpose purpose, Route route) {
    assertThat(decide()).isInstanceOf(Decision.Try.class);
    Decision.Try attempt = (Decision.Try) decide();
    assertThat(attempt.purpose() + " " + attempt.route()).isEqualTo(purpose + " " + route);
    return attempt;
  }

  void fails(Row row) {
    assertThat(decide())
        .isInstanceOfSatisfying(Decision.Fail.class, fail -> assertThat(fail.row()).isEqualTo(row));
  }

  void succeeds() {
    assertThat(decide()).isInstanceOf(Decision.Succeed.class);
  }

  void restartsFor(String reason) {
    assertThat(decide()).isEqualTo(new Decision.Restart(reason));
  }

  /** It reads the log at once, and fails under this row if that shows nothing. */
  void failsAfterLog(Row row) {
    readsLog();
    logSilent().fails(row);
  }

  void readsLog() {
    assertThat(decide()).isEqualTo(new Decision.ReadLog(Duration.ZERO));
  }
}

package dev.truetap.webdriver.internal.command;

import dev.truetap.Secret;
import dev.truetap.SnapshotOptions;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.element.Aiming;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.operation.Catalogue;
import dev.truetap.internal.operation.ElementOperations;
import dev.truetap.internal.operation.Gesture;
import dev.truetap.internal.operation.InOrder;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.operation.Spot;
import dev.truetap.webdriver.internal.http.DriverRequest;
import dev.truetap.webdriver.internal.http.JsonFields;
import dev.truetap.webdriver.internal.http.WebDriverException;
import dev.truetap.webdriver.internal.session.DriverSession;
import dev.truetap.webdriver.internal.source.Page;
import dev.truetap.webdriver.internal.source.PageElement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One request of a session, in its turn. It changes the app through one call at most. */
public final class DriverCommand {
  /** How long an element gets to slide in or to be uncovered, as XCTest waits for an idle app. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  /** How many alerts in a row are answered automatically. */
  private static final int MOST_ALERTS = 5;

  private final DriverSession session;
  private final DriverRequest request;
  private boolean called;

  DriverCommand(DriverSession session, DriverRequest request) {
    this.session = session;
    this.request = request;
  }

  /** Under a key, an error from before the call also speaks for the key's earlier uses. */
  @Nullable Object run(CommandRoutes.Query query, boolean mutating) {
    try {
      return query.answer(this);
    } catch (Throwable thrown) {
      WebDriverException error = WebDriverException.of(thrown, called);
      if (!mutating || called || request.key() == null) {
        throw error;
      }
      ExecutorDevice keyed = device().withKey(request.key());
      throw error.coveredBy(keyed.executor().refuse(error.failure(), keyed.options()));
    }
  }

  public DriverSession session() {
    return session;
  }

  public DriverRequest request() {
    return request;
  }

  public JsonFields body() {
    return request.body();
  }

  public ExecutorDevice device() {
    return session.device();
  }

  String app() {
    return Checks.bundleId(device().options().app());
  }

  /** The screen now, once the alerts that the session answers by itself have gone. */
  Page page() {
    for (int answered = 0; ; answered++) {
      Page page = new Page(device().snapshot(SnapshotOptions.ALL.withRaw()));
      Optional<Boolean> accept = session.answerToAlerts();
      if (accept.isEmpty() || answered == MOST_ALERTS || !AlertCommands.shows(page)) {
        return page;
      }
      device()
          .alert(Duration.ZERO)
          .ifPresent(alert -> device().run(AlertCommands.answer(alert, accept.get(), null)));
    }
  }

  /** The reference in the request's path. */
  String elementId() {
    return request.parameter("element");
  }

  /** The element of a reference, on the screen as it is now. */
  PageElement element(String id) {
    return element(id, page());
  }

  PageElement element(String id, Page page) {
    return session.elements().resolve(id, page, app());
  }

  /** Finds the element of a reference in each snapshot that the call itself takes. */
  Aiming.Chooser chooser(String id) {
    return raw -> {
      Page page = new Page(raw.snapshot());
      return page.rawNode(element(id, page))
          .or(() -> raw.snapshot().nodes().stream().findFirst())
          .orElseThrow(() -> Failure.of(Row.ELEMENT_STALE_REF, "The screen is empty."));
    };
  }

  /** A gesture on an element: at a spot of it, or for null at its best point. */
  Operation.Mutation touch(String id, @Nullable Spot spot, Gesture gesture) {
    return new ElementOperations.TouchInRawTree(chooser(id), spot, gesture, PATIENCE);
  }

  /** Touches or types, with no alert in the way that the session answers by itself. */
  void interact(Operation.Mutation mutation) {
    interact(List.of(InOrder.Step.of(mutation)));
  }

  void interact(List<InOrder.Step> steps) {
    if (session.answerToAlerts().isPresent()) {
      page();
    }
    perform(device(), steps);
  }

  void perform(Operation.Mutation mutation) {
    perform(device(), List.of(InOrder.Step.of(mutation)));
  }

  /** Runs the steps as one call, under the request's key if it has one. */
  void perform(ExecutorDevice device, List<InOrder.Step> steps) {
    if (steps.isEmpty()) {
      return;
    }
    String key = request.key();
    InOrder.Step first = steps.get(0);
    Duration pauses = steps.stream().map(InOrder.Step::pause).reduce(Duration.ZERO, Duration::plus);
    ExecutorDevice patient = device.withTimeout(device.options().timeout().plus(pauses));
    ExecutorDevice keyed = key == null ? patient : patient.withKey(key);
    // Without the session's id, so that a key is good in a later session too.
    String below = request.path().replaceFirst("^/session/[^/]*", "");
    Secret identity = Secret.of(request.method() + " " + below + "\n" + Json.text(request.json()));
    called = true;
    keyed.run(
        key == null && steps.size() == 1 && pauses.isZero()
            ? first.mutation()
            : new InOrder(Catalogue.name(first.mutation().getClass()), identity, steps));
  }
}

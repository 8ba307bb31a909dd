package dev.truetap.cli.internal.demo;

import dev.truetap.Attempt;
import dev.truetap.Device;
import dev.truetap.Point;
import dev.truetap.SelectorKey;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.TruetapException;
import dev.truetap.internal.session.SessionFile;
import dev.truetap.internal.text.WireNames;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.trace.TraceEvent;
import dev.truetap.internal.trace.TraceRecorder;
import dev.truetap.internal.transport.Endpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stub's shop, with a device on it and the stub's own record of what happens. */
final class Shop implements AutoCloseable {
  private static final String APP = "dev.truetap.shop";

  private final Path home;
  private final StubSimulator stub;
  private final List<String> notes = new ArrayList<>();
  private final Device device;
  private Point pay = new Point(0, 0);

  Shop(Path home) {
    this.home = home;
    this.stub = StubSimulator.in(home.resolve("stub"));
    this.device =
        Truetap.builder()
            .target(stub.target())
            .app(APP)
            .home(home)
            .listener(new TraceRecorder(this::note))
            .open();
  }

  void fillCart() {
    for (String id : List.of("guest", "product-1", "cart")) {
      device.tap(SelectorKey.ID, id);
    }
    pay = device.query(SelectorKey.ID, "pay").orElseThrow().rect().center();
  }

  Payment pay(DemoCase scene) throws IOException, InterruptedException {
    int tapsBefore = taps();
    int chargesBefore = stub.count("charge");
    int strikesBefore = stub.strikes().size();
    stub.inject(scene.fault());
    Deadline deadline = Deadline.after(Duration.ofSeconds(10));
    while (scene.strikesFirst() && stub.strikes().size() == strikesBefore && !deadline.expired()) {
      Thread.sleep(10);
    }
    notes.clear();
    List<String> sent;
    String said = "ok";
    String hint = null;
    if (scene.client() == DemoCase.Client.STOCK) {
      sent = new StockClient(endpoint()).tap(APP, pay);
    } else {
      try {
        device.tap(pay.x(), pay.y());
      } catch (TruetapException e) {
        said = e.dispatched().toString();
        hint = e.hint();
      }
      sent = List.copyOf(notes);
      notes.clear();
    }
    return new Payment(
        scene.client(),
        scene.title(),
        sent,
        said,
        hint,
        taps() - tapsBefore,
        stub.count("charge") - chargesBefore);
  }

  private int taps() {
    return (int) stub.arrivals().stream().filter(one -> "tap".equals(one.command())).count();
  }

  private Endpoint endpoint() throws IOException {
    return SessionFile.read(SessionFile.path(home, stub.udid()))
        .map(SessionFile::runner)
        .orElseThrow()
        .endpoint();
  }

  @Override
  public void close() {
    device.close();
  }

  /** Notes what the device sends, in few words. A run of equal attempts is told once. */
  private void note(TraceEvent event) {
    if (event instanceof TraceEvent.Restart) {
      notes.add("restart");
    } else if (event instanceof TraceEvent.Sent sent) {
      Attempt attempt = sent.attempt();
      String route = attempt.route() == Attempt.Route.SIMCTL ? " by curl" : "";
      String note =
          attempt.command()
              + route
              + " ("
              + WireNames.dashed(attempt.outcome()).replace('-', ' ')
              + ")";
      boolean healthyProbe =
          attempt.command().equals("uptime") && attempt.outcome() == Attempt.Ending.REPLIED;
      if (!healthyProbe && (attempt.command().equals("tap") || !notes.contains(note))) {
        notes.add(note);
      }
    }
  }

  /**
   * What happened in one scene.
   *
   * @param sent the client's own account of the wire
   * @param said {@code ok}, or the word on its error
   * @param arrived how many taps reached the runner, by the stub's count
   * @param charges how often the app charged, by the stub's count
   */
  record Payment(
      DemoCase.Client client,
      String fault,
      List<String> sent,
      String said,
      @Nullable String hint,
      int arrived,
      int charges) {

    boolean truthful() {
      return switch (said) {
        case "ok", "yes" -> charges == 1;
        case "no" -> charges == 0;
        default -> charges <= 1;
      };
    }

    String text() {
      return fault
          + "\n   sent: "
          + String.join(", ", sent)
          + "\n   said: "
          + (hint == null ? said : "dispatched: " + said + ". " + hint)
          + "\n   app:  "
          + arrived
          + (arrived == 1 ? " tap" : " taps")
          + " arrived, "
          + switch (charges) {
            case 0 -> "not charged";
            case 1 -> "charged once";
            case 2 -> "CHARGED TWICE";
            default -> "CHARGED " + charges + " TIMES";
          }
          + "\n";
    }
  }
}

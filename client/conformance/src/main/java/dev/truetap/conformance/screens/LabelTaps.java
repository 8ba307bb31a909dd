package dev.truetap.conformance.screens;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Device;
import dev.truetap.Selector;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.TruetapException;
import dev.truetap.flow.internal.drive.DeviceLane;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.parse.FlowLoader;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.flow.internal.run.Progress;
import dev.truetap.flow.internal.run.Suite;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.stub.RecordFile;
import dev.truetap.report.internal.Status;
import java.awt.geom.Point2D;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One of the two ways to tap a label, open on the stub. It leaves the runner up for the next. */
abstract sealed class LabelTaps implements AutoCloseable {
  /** The wait for a label. A still screen never changes, so each refusal costs this for nothing. */
  private static final Duration BRIEF = Duration.ofMillis(300);

  /** The wait when a brief one may have been cut short by a busy machine. */
  private static final Duration AMPLE = Duration.ofSeconds(3);

  private final Path effects;

  /**
   * What came of one try.
   *
   * @param refusal the client's error, or empty if it reported success
   */
  record Tried(Optional<String> refusal, List<Point2D> touches) {}

  private LabelTaps(StubSimulator stub) {
    this.effects = stub.folder().resolve("effects.jsonl");
  }

  abstract String name();

  /** Taps, and returns the error if there is one. */
  abstract Optional<String> send(String label, Duration patience)
      throws IOException, InterruptedException;

  @Override
  public abstract void close();

  Tried tap(String label, boolean patiently) throws IOException, InterruptedException {
    long before = Files.size(effects);
    Optional<String> refusal = send(label, patiently ? AMPLE : BRIEF);
    List<Point2D> touches = new ArrayList<>();
    RecordFile.forEach(
        effects,
        before,
        JsonNode.class,
        effect -> {
          if (effect.has("x")) {
            touches.add(
                new Point2D.Double(effect.path("x").asDouble(), effect.path("y").asDouble()));
          }
        });
    return new Tried(refusal, touches);
  }

  /** By {@code device.find(Selector.label(…)).tap()}. */
  static final class FromLibrary extends LabelTaps {
    private final Device device;

    FromLibrary(StubSimulator stub, Truetap builder) {
      super(stub);
      device = builder.open();
    }

    @Override
    String name() {
      return "library";
    }

    /**
     * A device's timeout bounds the tap as well as the wait for the element. So a try that ran out
     * of time, and did not decide on the element, is no refusal and is made again.
     */
    @Override
    Optional<String> send(String label, Duration patience) {
      try {
        device.snapshot(); // Starts the runner and warms it, on the usual timeout.
        device.withTimeout(patience.multipliedBy(2)).find(Selector.label(label)).tap();
        return Optional.empty();
      } catch (TruetapException e) {
        if (e.row().startsWith("element.")) {
          return Optional.of(e.row() + ": " + e.getMessage());
        }
        throw new Undecided(e.row() + ": " + e.getMessage());
      }
    }

    @Override
    public void close() {
      device.close();
    }
  }

  /** By a flow whose one step is {@code tapOn}. */
  static final class FromFlow extends LabelTaps {
    private final DeviceLane device;
    private final Path folder;

    FromFlow(StubSimulator stub, Truetap builder, Path folder) {
      super(stub);
      this.device = new DeviceLane(builder);
      this.folder = folder;
    }

    @Override
    String name() {
      return "flow";
    }

    @Override
    Optional<String> send(String label, Duration patience)
        throws IOException, InterruptedException {
      String literal = label.replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0");
      Path place = Files.createTempDirectory(folder, "flow-");
      Path file =
          Files.writeString(
              place.resolve("tap.yaml"),
              "- tapOn: {text: %s, timeout: %d}%n"
                  .formatted(Json.text(literal), patience.toMillis()));
      List<Flow> flows = List.of(FlowLoader.load(file, Map.of()).flow().orElseThrow());
      try (RunFolder run = RunFolder.create(place.resolve("run"), flows, List.of(), null)) {
        Suite suite = Suite.begin(run, flows);
        suite.run(List.of(device.lane()), false, Progress.SILENT);
        FlowReport report = suite.report().flows().get(0);
        if (report.status() != Status.PASSED && report.status() != Status.FAILED) {
          throw new Undecided(report.message());
        }
        return Optional.of(report.message()).filter(why -> report.status() == Status.FAILED);
      }
    }

    @Override
    public void close() {
      device.close();
    }
  }

  /** The client neither tapped nor refused the element: it lost the runner, or ran out of time. */
  static final class Undecided extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Undecided(String why) {
      super(why);
    }
  }
}

package dev.truetap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.stub.FaultFile;
import dev.truetap.internal.stub.RecordFile;
import dev.truetap.internal.stub.StubFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One simulator of the stub: script its faults, and see what its app really did. It works through
 * files, so it needs no runner and survives every restart.
 *
 * <pre>{@code
 * StubSimulator stub = StubSimulator.in(folder);
 * stub.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "close"));
 * try (Device device = Truetap.builder().target(stub.target()).open()) {
 *   device.tap(195, 495);
 * }
 * assert stub.count("tap") == 1;
 * }</pre>
 *
 * @since 0.1.0
 */
public final class StubSimulator {
  private final StubFolder folder;
  private final int index;

  /**
   * One thing that the app did.
   *
   * @param kind the command that did it, or {@code app} for an effect that the app file names
   * @param name the identifier of the element that was hit, or the name of the app's effect
   * @param text what was typed, unless the field is secure
   * @param element on a captured screen, the innermost element that a touch hit
   */
  public record Effect(
      String kind,
      @Nullable String name,
      @Nullable String commandId,
      @Nullable String text,
      @Nullable HitElement element) {
    /** An effect that names no element of a captured screen. */
    public Effect(
        String kind, @Nullable String name, @Nullable String commandId, @Nullable String text) {
      this(kind, name, commandId, text, null);
    }
  }

  /**
   * An element of a captured screen, where most have no identifier.
   *
   * @param path its position among its siblings, from the window down and counted from 0, such as
   *     {@code 0.3.1}
   */
  public record HitElement(String path, String type, @Nullable String label) {}

  /**
   * One whole request that reached the runner.
   *
   * @param route {@code direct} or {@code curl}
   */
  public record Arrival(@Nullable String command, @Nullable String commandId, String route) {}

  /** One fault that struck, or with an error, one that the stub could not understand. */
  public record Strike(
      @Nullable String action, @Nullable String commandId, @Nullable String error) {}

  private StubSimulator(StubFolder folder, int index) {
    this.folder = folder;
    this.index = index;
  }

  /** The first simulator in this folder. A new folder gets the shop app. */
  public static StubSimulator in(Path folder) {
    return in(folder, null, 1).get(0);
  }

  /**
   * That many simulators in this folder, with the app that the file describes or else the shop. The
   * file may also be a captured screen: a WebDriverAgent page source, or what {@code truetap --json
   * snapshot --raw} prints.
   */
  public static List<StubSimulator> in(Path folder, @Nullable Path appFile, int count) {
    StubFolder installed = StubFolder.install(folder, appFile, count);
    return IntStream.range(0, count)
        .mapToObj(index -> new StubSimulator(installed, index))
        .toList();
  }

  /** The target for {@link Truetap#target}. */
  public Target.Stub target() {
    return new Target.Stub(folder.path(), index);
  }

  public String udid() {
    return folder.udid(index);
  }

  /** The folder of this simulator's control files. */
  public Path folder() {
    return folder.device(index);
  }

  /**
   * Adds faults, which are in force for the next request. One that the stub cannot understand makes
   * {@link #effects} and {@link #count} throw until the next {@code clear}, so that no test passes
   * for want of its fault.
   */
  public void inject(StubFault... faults) {
    try {
      new FaultFile(folder()).append(Arrays.stream(faults).map(StubFault::line).toList());
    } catch (IOException | InterruptedException e) {
      throw Failure.from(e);
    }
  }

  /** All that the app has done, oldest first. */
  public List<Effect> effects() {
    refuseBadFaults();
    return read("effects.jsonl", Effect.class);
  }

  /** How many effects are of this kind, such as {@code tap}, or the app's own of this name. */
  public int count(String kindOrAppEffect) {
    return (int)
        effects().stream()
            .filter(
                effect ->
                    kindOrAppEffect.equals(
                        effect.kind().equals("app") ? effect.name() : effect.kind()))
            .count();
  }

  /** All requests that have reached the runner, oldest first. */
  public List<Arrival> arrivals() {
    return read("requests.jsonl", Arrival.class);
  }

  /** All faults that have struck, oldest first. */
  public List<Strike> strikes() {
    return read("fired.jsonl", Strike.class);
  }

  private void refuseBadFaults() {
    JsonNode bad = null;
    for (JsonNode strike : read("fired.jsonl", JsonNode.class)) {
      if (strike.has("error")) {
        bad = strike;
      } else if (strike.path("action").asText().equals("clear")) {
        bad = null;
      }
    }
    if (bad != null) {
      String place = folder().resolve("faults.jsonl") + " line " + bad.path("line").asInt();
      throw Failure.badInput(
          Printable.of(place + " was ignored: " + bad.path("error").asText(), 1000) + ".");
    }
  }

  private <T> List<T> read(String name, Class<T> type) {
    return Failure.guard(
        () -> {
          List<T> records = new ArrayList<>();
          RecordFile.forEach(folder().resolve(name), 0, type, records::add);
          return List.copyOf(records);
        });
  }
}

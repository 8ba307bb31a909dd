package dev.truetap.conformance.contract;

import dev.truetap.Dispatched;
import dev.truetap.TruetapException;
import dev.truetap.internal.contract.Row;
import org.jspecify.annotations.Nullable;

/**
 * Provokes one row of the contract, and says what must be true afterwards.
 *
 * <pre>{@code
 * Driver.of(Row.REPLY_UNLISTED_CODE, Dispatched.UNKNOWN)
 *     .sends("tap", 1)
 *     .effects(1)
 *     .by(scene -> scene.inject(StubFault.on("tap", AFTER_EFFECT, "error")).tap());
 * }</pre>
 *
 * <p>Unless it says otherwise, a driver expects that no tap was sent and that the app did nothing.
 */
public final class Driver {
  /** Must end by throwing the row's error. */
  public interface Script {
    void provoke(Scene scene) throws Exception;
  }

  /** Looks further at the error, or at what it left behind. */
  public interface Check {
    void verify(Scene scene, TruetapException error) throws Exception;
  }

  final Expectation expected;
  final Script script;

  private Driver(Expectation expected, Script script) {
    this.expected = expected;
    this.script = script;
  }

  /** The verdict is repeated here, so that an edit of the contract alone fails. */
  public static Expectation of(Row row, Dispatched verdict) {
    return new Expectation(row, verdict);
  }

  public Row row() {
    return expected.row;
  }

  @Override
  public String toString() {
    return row().id();
  }

  /** A driver that still lacks its script. */
  public static final class Expectation {
    final Row row;
    final Dispatched verdict;
    String command = "tap";
    int sends;
    int effects;
    @Nullable String code;
    boolean spoilsRunner;
    boolean overTheWire;
    Check check = (scene, error) -> {};

    private Expectation(Row row, Dispatched verdict) {
      this.row = row;
      this.verdict = verdict;
    }

    /** How often this command reaches the runner. */
    public Expectation sends(String name, int count) {
      command = name;
      sends = count;
      return this;
    }

    /** How many actions the app receives in the end, late ones included. */
    public Expectation effects(int count) {
      effects = count;
      return this;
    }

    /** The error's code, where the runner or a step supplies it rather than the row. */
    public Expectation code(String other) {
      code = other;
      return this;
    }

    /** The runner, or its session, is of no use to the next driver. */
    public Expectation spoilsRunner() {
      spoilsRunner = true;
      return this;
    }

    /**
     * The script needs no restart and no simctl, so it can also run through a {@link
     * ContractRun.Detour}.
     */
    public Expectation overTheWire() {
      overTheWire = true;
      return this;
    }

    /** Further checks, which are left out on a detour. */
    public Expectation then(Check more) {
      check = more;
      return this;
    }

    public Driver by(Script script) {
      return new Driver(this, script);
    }
  }
}

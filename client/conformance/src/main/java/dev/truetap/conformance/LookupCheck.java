package dev.truetap.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truetap.Device;
import dev.truetap.Receipt;
import dev.truetap.StubSimulator;
import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.ledger.Entry;
import dev.truetap.internal.ledger.EntryFile;
import dev.truetap.internal.ledger.Ledger;
import dev.truetap.internal.time.Clock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;

/** Measures how the cost of replaying a key grows with the ledger, as a ratio within one run. */
final class LookupCheck implements Check {
  private static final int SMALL = 100;
  private static final int LOOKUPS = 5_000;

  record Medians(
      int smallKeys, double smallMicros, int largeKeys, double largeMicros, double ratio) {}

  @Override
  public String name() {
    return "ledger";
  }

  @Override
  public String summary() {
    return "Times a key's lookup among 100 keys and among many (quick: 10,000; full: 100,000).";
  }

  @Override
  public Result run(Context context) throws IOException {
    int many = context.size(10_000, 100_000);
    // A replay needs no runner, and nothing here would start one.
    Target target = StubSimulator.in(context.folder().resolve("stub")).target();
    try (Device device = Truetap.builder().target(target).home(context.folder()).open()) {
      ExecutorDevice small = filled(ExecutorDevice.of(device), "small", SMALL, context);
      ExecutorDevice large = filled(ExecutorDevice.of(device), "large", many, context);
      long[] inSmall = new long[LOOKUPS];
      long[] inLarge = new long[LOOKUPS];
      Random random = new Random(context.seed());
      // In turns, so that other load on the machine slows both alike.
      for (int i = 0; i < LOOKUPS; i++) {
        inSmall[i] = time(small, random.nextInt(SMALL));
        inLarge[i] = time(large, random.nextInt(many));
      }
      Medians medians =
          new Medians(
              SMALL, micros(inSmall), many, micros(inLarge), micros(inLarge) / micros(inSmall));
      Grid grid =
          new Grid("Keys", "Median lookup (microseconds)", "Ratio")
              .row(SMALL, Math.round(medians.smallMicros()), "1.00")
              .row(
                  many,
                  Math.round(medians.largeMicros()),
                  String.format(Locale.ROOT, "%.2f", medians.ratio()));
      return new Result(true, grid.toString(), medians);
    }
  }

  /** The files are written without syncing, which would take minutes and change nothing. */
  private static ExecutorDevice filled(ExecutorDevice calls, String name, int keys, Context context)
      throws IOException {
    ExecutorDevice own = calls.withLedger(context.folder().resolve(name));
    for (int number = 0; number < keys; number++) {
      Entry entry =
          new Entry(
              1,
              key(number),
              "tap",
              null,
              Entry.State.SUCCEEDED,
              1,
              null,
              "{}",
              null,
              0,
              List.of());
      Path file = new Ledger(context.folder().resolve(name), Clock.SYSTEM).path(entry.key());
      PrivateFiles.folder(PrivateFiles.parent(file));
      Files.writeString(file, EntryFile.line(entry), ISO_8859_1);
      context.progress(number, keys);
    }
    return own;
  }

  /** Takes the key's lock, reads its entry and builds the replay. */
  private static long time(ExecutorDevice calls, int number) {
    long began = System.nanoTime();
    Optional<Receipt> replay = calls.settle(key(number));
    long took = System.nanoTime() - began;
    if (replay.isEmpty()) {
      throw new IllegalStateException("The ledger has lost " + key(number));
    }
    return took;
  }

  private static String key(int number) {
    return "order-" + number;
  }

  private static double micros(long[] nanos) {
    return Arrays.stream(nanos).sorted().toArray()[nanos.length / 2] / 1_000.0;
  }
}

package dev.truetap.conformance.bench;

import dev.truetap.conformance.bench.WholeProcess.Shell;
import dev.truetap.internal.io.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What JavaScript costs {@code bin/truetap run}, from start to exit. The flows need no runner, so
 * the start is nearly all of their time.
 *
 * @param earlier the archive of an earlier release, to compare with as well
 */
record FlowStart(Path archive, @Nullable Path earlier) implements Measurement {
  private static final String PLAIN = "- setClipboard: text\n";
  private static final String SCRIPT = "- assertTrue: ${[1, 2].length === 2}\n";
  private static final String WHAT = "`truetap run` of a flow without scripts, median";
  private static final int MORE_SCRIPTS = 100;

  @Override
  public List<Figure> measure(BenchSetup setup) throws Exception {
    Shell whole = unpacked(setup, "flow", archive);
    Shell bare = unpacked(setup, "flow-without-engine", archive);
    Folders.delete(bare.folder().resolve("lib/script"));

    InterleavedTimer timer = new InterleavedTimer(setup.random());
    Samples plain = timer.time(running(whole, "plain", PLAIN));
    Samples withoutEngine = timer.time(running(bare, "plain", PLAIN));
    Samples first = timer.time(running(whole, "first", SCRIPT));
    Samples more = timer.time(running(whole, "more", SCRIPT.repeat(1 + MORE_SCRIPTS)));
    Samples before =
        earlier == null
            ? null
            : timer.time(running(unpacked(setup, "flow-earlier", earlier), "plain", PLAIN));
    // In the first rounds, each launcher makes its class archive.
    timer.run(setup.size(0, 2), setup.size(1, 20));

    List<Figure> figures = new ArrayList<>();
    figures.add(
        Figure.ofMillis(
                WHAT, plain.median(), "an archive without the engine", withoutEngine.median())
            .atMost(1.05));
    if (before != null) {
      figures.add(
          Figure.ofMillis(WHAT, plain.median(), "the earlier release", before.median())
              .atMost(1.05));
    }
    figures.add(
        Figure.ofMillis("The same with one script", first.median(), "none", plain.median()));
    figures.add(
        Figure.ofMillis("With " + MORE_SCRIPTS + " more", more.median(), "one", first.median()));
    return figures;
  }

  private static Shell unpacked(BenchSetup setup, String name, Path archive) throws Exception {
    Shell shell =
        new Shell(Files.createDirectories(setup.folder().resolve(name)), setup.standIns().tools());
    shell.run("tar", "-xzf", archive.toAbsolutePath().toString(), "--strip-components", "1");
    return shell;
  }

  /** The work fails unless the flow passes. */
  private static Samples.Work running(Shell shell, String name, String commands)
      throws IOException {
    Path flow = Files.writeString(shell.folder().resolve(name + ".yaml"), commands);
    String truetap = shell.folder().resolve("bin/truetap").toString();
    return () -> shell.run(truetap, "--stub", "--app", BenchSetup.APP, "run", flow.toString());
  }
}

package dev.truetap.conformance.arms;

import static dev.truetap.conformance.oracle.Claim.Verdict.SUCCESS;

import dev.truetap.conformance.Harness;
import dev.truetap.conformance.oracle.Violation;
import dev.truetap.internal.process.ProcessTree;
import dev.truetap.internal.stub.StubFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The caller dies while its simctl or program has yet to act. That orphan waits at a gate, which
 * opens only after a person has looked at the app and answered {@code no}.
 */
final class OrphanArms {
  private static final String[] OPEN_URL = {"--stub", "open-url", "shop://cart", "--key", "link"};

  private final ArmSetup setup;
  private final Path gate;
  private final Path waiting;
  private List<ProcessHandle> orphans = List.of();

  private OrphanArms(ArmSetup setup) throws IOException {
    this.setup = setup;
    this.gate = setup.folder().resolve("gate");
    this.waiting = setup.folder().resolve("waiting");
  }

  static List<Arm> all() {
    return List.of(
        Arm.of(
            "orphan-simctl-close",
            "Does `close` end a simctl whose caller has died?",
            "kill the command line while simctl is slow over a link",
            SUCCESS,
            setup -> new OrphanArms(setup).simctl(true)),
        Arm.of(
            "orphan-simctl-resolve",
            "Does `ledger resolve` end it, and ask for another look?",
            "kill the command line while simctl is slow over a link",
            SUCCESS,
            setup -> new OrphanArms(setup).simctl(false)),
        Arm.of(
            "orphan-program-close",
            "Does `close` end the program of a run that has died?",
            "kill the run inside a runCommand",
            SUCCESS,
            setup -> new OrphanArms(setup).program(true)),
        Arm.of(
            "orphan-program-resolve",
            "Does `resolve` end it, and ask for another look?",
            "kill the run inside a runCommand",
            SUCCESS,
            setup -> new OrphanArms(setup).program(false)),
        Arm.of(
                "orphan-control-new-key",
                "Would these arms notice an orphan that lands?",
                "kill the command line, and repeat its link under a new key",
                SUCCESS,
                setup -> new OrphanArms(setup).newKey())
            .caughtAs(Violation.DOUBLED_EFFECT));
  }

  private void simctl(boolean close) throws IOException, InterruptedException {
    killInSimctl();
    ChildJvm retry = use(OPEN_URL);
    require(retry, retry.stderr().contains("is still running"));
    answerNo(close, "ledger", "resolve", "link", "no");
    use(OPEN_URL);
  }

  private void newKey() throws IOException, InterruptedException {
    killInSimctl();
    openGate();
    use("--stub", "open-url", "shop://cart", "--key", "another");
  }

  private void program(boolean close) throws IOException, InterruptedException {
    Path script = setup.folder().resolve("pay.sh");
    Files.writeString(
        script,
        atGate() + "\n'%s' simctl openurl %s shop://cart".formatted(xcrun(), setup.stub().udid()));
    Path flow = setup.folder().resolve("pay.yaml");
    Files.writeString(
        flow, "appId: dev.truetap.shop\n---\n- launchApp\n- runCommand: {command: [sh, pay.sh]}\n");
    String run = setup.folder().resolve("run").toString();
    killAtGate(setup.truetap("--stub", "run", flow.toString(), "--output", run));

    ChildJvm resume = use("run", "--resume", run);
    require(resume, resume.stdout().contains("is still running"));
    answerNo(close, "resolve", run, "no");
    use("run", "--resume", run);
  }

  private void killInSimctl() throws IOException, InterruptedException {
    Files.writeString(
        xcrun(),
        "#!/bin/sh\nif [ \"$2\" = openurl ]; then "
            + atGate()
            + "; fi\n"
            + Files.readString(xcrun()));
    killAtGate(setup.truetap(OPEN_URL));
  }

  private void killAtGate(ChildJvm caller) throws InterruptedException {
    Harness.await("the gate", () -> Files.exists(waiting) || !caller.handle().isAlive());
    orphans =
        caller
            .handle()
            .descendants()
            .filter(
                process ->
                    process.info().commandLine().orElse("").matches(".*(openurl|pay\\.sh).*"))
            .toList();
    setup.kill(caller);
    setup.confirm(orphans.stream().anyMatch(ProcessTree::running) && links() == 0);
    setup.said(null, 0, 0);
  }

  /** Follows the manual: without {@code close}, the first answer must be refused. */
  private void answerNo(boolean close, String... resolve) throws IOException, InterruptedException {
    ChildJvm first = close ? setup.truetap("--stub", "close") : setup.truetap(resolve);
    require(first, first.exit() == (close ? 0 : 5));
    ChildJvm answer = setup.truetap(resolve);
    require(answer, answer.exit() == 0);
    openGate();
  }

  /** Lets any orphan that is left do its work. */
  private void openGate() throws IOException {
    Files.createFile(gate);
    Harness.await("the orphan's end", () -> orphans.stream().noneMatch(ProcessTree::running));
  }

  private ChildJvm use(String... arguments) throws IOException, InterruptedException {
    ChildJvm child = setup.truetap(arguments);
    setup.said(child.claim(), links(), 0);
    return child;
  }

  private static void require(ChildJvm child, boolean fact) throws IOException {
    if (!fact) {
      throw new AssertionError("The command line said: " + child.stdout() + child.stderr());
    }
  }

  private String atGate() {
    return "touch '%s'; until [ -f '%s' ]; do sleep 0.1; done".formatted(waiting, gate);
  }

  private int links() {
    return setup.stub().count("openurl");
  }

  private Path xcrun() {
    return StubFolder.of(setup.stub().target(), setup.home()).tools().resolve("xcrun");
  }
}

package dev.truetap.conformance.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.conformance.arms.Arm;
import dev.truetap.conformance.arms.ArmSetup;
import dev.truetap.conformance.arms.ChildJvm;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.flow.internal.evidence.EvidenceLog;
import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.walk.LogRow;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Kills a flow whose script creates a user by POST, and which then types that user's name. It takes
 * a new run for each point, and a point is each state of the log, the record of scripts, the
 * backend and the app, from the script's intent to the flow's last verdict.
 */
public final class ScriptArm {
  private static final String FLOW =
      """
      appId: dev.truetap.shop
      name: signup
      env:
        API: %s
      ---
      - launchApp: {stopApp: false}
      - tapOn: {id: email}
      - runScript: create.js
      - inputText: ${output.user.name}
      """;

  private static final String SCRIPT =
      """
      const name = faker.name().firstName() + Math.floor(Math.random() * 1e9) + Date.now();
      const reply = http.post(API + '/users', {body: name});
      output.user = {name, id: json(reply.body).id};
      """;

  private static final String REPLY = "{\"id\": 7}";

  /** The 14 lines that the two last steps write, the POST, and the typing. */
  private static final int POINTS = 16;

  /** The request's line in the record, its row in the log, and its effect. */
  private static final int POINTS_IN_DOUBT = 3;

  private final ArmSetup setup;
  private final List<String> users = new CopyOnWriteArrayList<>();
  private int effectsBefore;
  private int reviews;

  private ScriptArm(ArmSetup setup) {
    this.setup = setup;
  }

  public static Arm everyPoint() {
    return Arm.of(
        "flow-every-script-point",
        "Does a resumed script create one user, and is that user's name typed?",
        "kill the run at each point around a script's POST",
        Claim.Verdict.SUCCESS,
        setup -> new ScriptArm(setup).sweep());
  }

  private void sweep() throws Exception {
    HttpServer backend =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    backend.createContext("/users", this::create);
    backend.start();
    try {
      Files.writeString(setup.folder().resolve("create.js"), SCRIPT);
      String url = "http://127.0.0.1:" + backend.getAddress().getPort();
      Path flow = Files.writeString(setup.folder().resolve("signup.yaml"), FLOW.formatted(url));
      for (int point = 1; point <= POINTS; point++) {
        Path run = setup.folder().resolve("run-" + point);
        killAt(point, flow, run);
        finish(run);
        if (users.size() != 1 || !typed().equals(users)) {
          throw new AssertionError("Point " + point + " made " + users + " and typed " + typed());
        }
      }
      setup.confirm(reviews == POINTS_IN_DOUBT);
    } finally {
      backend.stop(0);
    }
  }

  private void create(HttpExchange exchange) throws IOException {
    try (exchange) {
      users.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      exchange.sendResponseHeaders(201, 0);
      exchange.getResponseBody().write(REPLY.getBytes(UTF_8));
    }
  }

  private void killAt(int point, Path flow, Path run) throws Exception {
    users.clear();
    setup.stub().inject(StubFault.of("reset"));
    effectsBefore = setup.stub().effects().size();
    AppendWatcher watcher =
        AppendWatcher.start(
            setup, List.of("--stub", "run", flow.toString(), "--output", run.toString()));
    FlowFolder folder = new FlowFolder(run.resolve("1-signup"));
    Set<List<Long>> states = new HashSet<>();
    while (states.size() < point) {
      if (!watcher.advance()) {
        throw new AssertionError("The run ended before point " + point + watcher.child().stderr());
      }
      if (Files.readString(folder.log()).contains("runScript")) {
        long recorded = Files.exists(folder.scriptRecord()) ? lines(folder.scriptRecord()) - 1 : 0;
        states.add(
            List.of(lines(folder.log()), recorded, (long) users.size(), (long) typed().size()));
      }
    }
    setup.kill(watcher.child());
    said(null);
    // Only the last point comes after the verdict on the typing, so none is left out.
    List<LogRow> rows = EvidenceLog.read(folder.log()).rows();
    boolean over = !typed().isEmpty() && rows.get(rows.size() - 1) instanceof LogRow.Verdict;
    setup.confirm(over == (point == POINTS));
  }

  private static long lines(Path file) throws IOException {
    return Files.readString(file).lines().count();
  }

  /** Resumes, and if the run asks, answers as a person would who has looked at the backend. */
  private void finish(Path run) throws IOException, InterruptedException {
    if (resume(run) == 0) {
      return;
    }
    reviews++;
    Path reply = Files.writeString(setup.folder().resolve("reply.json"), REPLY);
    ChildJvm resolve =
        users.isEmpty()
            ? setup.truetap("resolve", run.toString(), "no")
            : setup.truetap("resolve", run.toString(), "yes", "--reply", reply.toString());
    if (resolve.exit() != 0 || resume(run) != 0) {
      throw new AssertionError(run + " did not go on after its finding. " + resolve.stderr());
    }
  }

  private int resume(Path run) throws IOException, InterruptedException {
    ChildJvm child = setup.truetap("--stub", "run", "--resume", run.toString());
    int exit = child.exit();
    if (exit != 0 && exit != 5) {
      throw new AssertionError("The run exited " + exit + ": " + child.stdout() + child.stderr());
    }
    said(Claim.of(exit == 0 ? Claim.Verdict.SUCCESS : Claim.Verdict.UNKNOWN));
    return exit;
  }

  private void said(@Nullable Claim claim) {
    setup.said(claim, users.size(), users.size());
  }

  private List<String> typed() {
    return setup.stub().effects().stream()
        .skip(effectsBefore)
        .filter(effect -> effect.kind().equals("type"))
        .map(StubSimulator.Effect::text)
        .toList();
  }
}

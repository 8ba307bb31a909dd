package dev.truetap.tape.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.internal.io.Folders;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.process.ExitHooks;
import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeException;
import dev.truetap.tape.internal.serve.LoopbackServer;
import dev.truetap.tape.internal.serve.Responder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The environment of a program under a tape command: a loopback server in place of its runner, an
 * empty home, and either the target's simulator or none at all.
 *
 * @param mode the value of {@code TRUETAP_TAPE}
 * @param udid the simulator for simctl calls
 * @param xcrun the real {@code xcrun} for them; null for one that reaches no device
 */
record ProgramSetup(
    String mode, @Nullable String app, @Nullable String udid, @Nullable Path xcrun) {
  /** Names no simulator, so that not even a real xcrun could act on it. */
  private static final String NO_SIMULATOR = "00000000-0000-0000-0000-000000000000";

  /**
   * Succeeds at every change. Asked where an app is, as a flow does, it names an empty bundle. It
   * fails the reads whose answers it would have to make up.
   */
  private static final String IDLE_XCRUN =
      """
      #!/bin/sh
      case $2:$# in
        listapps:* | pbpaste:* | getenv:* | ui:4) echo 'A tape holds no answer of simctl.' >&2; exit 1 ;;
      esac
      [ "$2" != get_app_container ] || { mkdir -p "$0.app" && echo "$0.app"; }
      """;

  /** Each of these could lead a program to some other device. */
  private static final List<String> OTHER_TARGETS =
      List.of("TRUETAP_DEVICE", "TRUETAP_XCTESTRUN", "TRUETAP_RUNNER_DEVICE", "TRUETAP_APP");

  static ProgramSetup recording(LiveRunner target) {
    return new ProgramSetup("record", target.app(), target.udid(), target.xcrun());
  }

  /**
   * Has no device, but names a simulator if the recording did, so that a launch sends the same
   * commands.
   */
  static ProgramSetup replaying(Tape.Header tape) {
    return new ProgramSetup("replay", tape.app(), tape.simctl() ? NO_SIMULATOR : null, null);
  }

  static ProgramSetup replaying(Tape.Header tape, LiveRunner target) {
    target.requireFitFor(tape);
    return new ProgramSetup(
        "replay", tape.app(), tape.simctl() ? target.udid() : null, target.xcrun());
  }

  /**
   * Runs the program once.
   *
   * @throws TapeException if it cannot be started, or the server failed under it
   */
  Ending run(Program program, Responder responder) throws InterruptedException {
    Path scratch = scratch();
    Runnable clean = () -> delete(scratch);
    ExitHooks.add(clean);
    LoopbackServer server = LoopbackServer.start(responder);
    Ending ending;
    try (server) {
      ending = program.run(variables(program, server, scratch));
    } catch (IOException e) {
      throw new TapeException("Cannot prepare the folder " + scratch + ": " + e, e);
    } finally {
      clean.run();
      ExitHooks.remove(clean);
    }
    if (server.failure().isPresent()) {
      RuntimeException failure = server.failure().get();
      throw failure instanceof TapeException
          ? failure
          : new TapeException("The tape proxy failed: " + failure, failure);
    }
    return ending;
  }

  private Map<String, String> variables(Program program, LoopbackServer server, Path scratch)
      throws IOException {
    Map<String, String> variables = new HashMap<>(program.environment());
    // The JUnit extension needs these two to run the same tests as it does without a tape.
    if (variables.containsKey("TRUETAP_DEVICE")) {
      variables.put("TRUETAP_TAPE_DEVICE", variables.get("TRUETAP_DEVICE"));
    }
    if (xcrun != null && udid != null) {
      Path folder = PrivateFiles.parent(xcrun);
      if (Files.exists(folder.resolveSibling("stub.json"))) {
        variables.put(
            "TRUETAP_TAPE_STUB", folder.resolveSibling("devices").resolve(udid).toString());
      }
    }
    OTHER_TARGETS.forEach(variables::remove);
    variables.put("TRUETAP_TAPE", mode);
    variables.put("TRUETAP_RUNNER_URL", server.url().toString());
    variables.put("TRUETAP_RUNNER_TOKEN", server.token());
    variables.put("TRUETAP_HOME", PrivateFiles.folder(scratch.resolve("home")).toString());
    if (app != null) {
      variables.put("TRUETAP_APP", app);
    }
    if (udid != null) {
      variables.put("TRUETAP_RUNNER_DEVICE", udid);
    }
    variables.merge(
        "PATH", tools(scratch).toString(), (path, tools) -> tools + File.pathSeparator + path);
    return variables;
  }

  /** A folder with nothing but an xcrun, so that no other program on the PATH is shadowed. */
  private Path tools(Path scratch) throws IOException {
    Path tool = scratch.resolve("bin").resolve("xcrun");
    String script =
        xcrun == null
            ? IDLE_XCRUN
            : "#!/bin/sh\nexec '" + xcrun.toString().replace("'", "'\\''") + "' \"$@\"\n";
    PrivateFiles.replace(tool, script.getBytes(UTF_8));
    Files.setPosixFilePermissions(tool, PosixFilePermissions.fromString("rwx------"));
    // A shell would skip a file that cannot be run, and find the real xcrun.
    if (!Files.isExecutable(tool)) {
      throw new IOException(
          "programs cannot be run from there; set java.io.tmpdir to another folder");
    }
    return PrivateFiles.parent(tool);
  }

  private static Path scratch() {
    try {
      return Files.createTempDirectory("truetap-tape-");
    } catch (IOException e) {
      throw new TapeException("Cannot make a temporary folder for the program's home: " + e, e);
    }
  }

  private static void delete(Path folder) {
    try {
      Folders.delete(folder);
    } catch (IOException e) {
      LoggerFactory.getLogger(ProgramSetup.class)
          .debug("Cannot remove {}: {}", folder, e.toString());
    }
  }
}

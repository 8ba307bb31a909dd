package dev.truetap.cli.internal.stub;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.cli.internal.CommandAction;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.process.ExitHooks;
import dev.truetap.internal.process.ProcessTree;
import dev.truetap.internal.stub.StubFolder;
import dev.truetap.internal.stub.StubProgram;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Run the stub's runner in the foreground, for any client to attach to.",
    description =
        "The token is TRUETAP_RUNNER_TOKEN, or else a fresh one in a private file. The runner's log goes to stderr.",
    footer = {
      "%nExamples:",
      "  truetap stub serve",
      "  truetap stub serve my-app.json --port 8100"
    })
final class ServeStub implements CommandAction {
  private static final String TOKEN = "TRUETAP_RUNNER_TOKEN";
  private static final Pattern EVENT =
      Pattern.compile("AGENT_DEVICE_RUNNER_(PORT|LISTENER_FAILED)=(.*)");

  @Parameters(
      arity = "0..1",
      paramLabel = "APP_FILE",
      description =
          "An app file, a WebDriverAgent page source, or the output of `--json snapshot --raw`."
              + " Default: the app it has, which at first is the shop.")
  private @Nullable Path appFile;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port on 127.0.0.1. Default: a free one.")
  private int port;

  @Mixin private Place place = new Place();

  private record Serving(String url, String bundleId, String udid, @Nullable String tokenFile) {}

  @Override
  public CommandResult run(Invocation in) throws IOException, InterruptedException {
    if (port < 0 || port > 65_535) {
      throw Failure.badInput("--port must be from 0 to 65535, not " + port + ".");
    }
    Optional<String> given = in.environment().get(TOKEN);
    String token = given.orElseGet(() -> Digests.random(32));
    if (!token.matches("[!-~]{32,}")) {
      throw Failure.badInput(
          TOKEN + " must be 32 or more printable ASCII characters, without spaces.");
    }
    StubFolder stub = place.open(in, appFile);
    String udid = stub.udid(place.index());
    Process runner = start(stub, udid, token);
    Runnable end = () -> ProcessTree.end(runner.toHandle());
    ExitHooks.add(end);
    try (BufferedReader log = runner.inputReader(UTF_8)) {
      String url = "http://127.0.0.1:" + awaitPort(log);
      Path tokenFile = stub.device(place.index()).resolve("token");
      if (given.isEmpty()) {
        PrivateFiles.replace(tokenFile, token.getBytes(UTF_8));
      }
      announce(
          in,
          new Serving(url, stub.bundleId(), udid, given.isEmpty() ? tokenFile.toString() : null));
      if (in.terminal().out().checkError()) {
        return CommandResult.SILENT; // No one has learnt the address. The lost output is reported.
      }
      log.lines().forEach(in::progress);
      int status = runner.waitFor();
      in.progress("The runner has ended" + (status == 0 ? "." : " with status " + status + "."));
      return CommandResult.SILENT.withExit(status == 0 ? 0 : 1);
    } finally {
      end.run();
      ExitHooks.remove(end);
    }
  }

  private Process start(StubFolder stub, String udid, String token) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            StubProgram.command(
                List.of(
                    "serve",
                    stub.path().toString(),
                    "--device",
                    udid,
                    "--port",
                    Integer.toString(port),
                    "--while",
                    Long.toString(ProcessHandle.current().pid()))));
    builder.environment().put(TOKEN, token);
    return builder.redirectInput(new File("/dev/null")).redirectErrorStream(true).start();
  }

  private String awaitPort(BufferedReader log) throws IOException {
    String last = "it said nothing";
    for (String line = log.readLine(); line != null; line = log.readLine()) {
      Matcher event = EVENT.matcher(line);
      if (!event.find()) {
        last = line;
      } else if (event.group(1).equals("PORT")) {
        return event.group(2);
      } else {
        throw Failure.badInput(
            "The stub cannot listen on port " + port + ": " + Printable.of(event.group(2)) + ".");
      }
    }
    throw Failure.badInput("The stub did not start: " + Printable.of(last, 500) + ".");
  }

  private static void announce(Invocation in, Serving serving) {
    PrintStream out = in.terminal().out();
    if (in.json()) {
      out.println(Printable.of(Json.text(Json.object().put("ok", true).putPOJO("data", serving))));
    } else {
      out.println(
          "The stub serves "
              + serving.bundleId()
              + " at "
              + serving.url()
              + " until Ctrl-C. To attach:");
      if (serving.tokenFile() != null) {
        out.println("  export " + TOKEN + "=\"$(cat " + Place.word(serving.tokenFile()) + ")\"");
      }
      out.println(
          "  truetap --runner-url " + serving.url() + " --app " + serving.bundleId() + " snapshot");
    }
    out.flush();
  }
}

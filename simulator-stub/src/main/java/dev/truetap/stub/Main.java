package dev.truetap.stub;

import dev.truetap.stub.internal.device.StubFolder;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.runner.Runner;
import dev.truetap.stub.internal.tool.ClassArchive;
import dev.truetap.stub.internal.tool.FileCheck;
import dev.truetap.stub.internal.tool.Installer;
import dev.truetap.stub.internal.tool.Rehearsal;
import dev.truetap.stub.internal.tool.StandIns;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The stub's command line.
 *
 * <pre>
 * java -cp CP dev.truetap.stub.Main install DIR [--app FILE] [--devices N]
 * java -cp CP dev.truetap.stub.Main serve DIR [--device UDID] [--port N] [--app FILE] [--while PID]
 * java -cp CP dev.truetap.stub.Main check FILE
 * </pre>
 *
 * <p>It exits with 0, with 2 for bad input, or with 1 for any other failure.
 */
public final class Main {
  private static final String USAGE =
      """
      usage: install DIR [--app FILE] [--devices N]
             serve DIR [--device UDID] [--port N] [--app FILE] [--while PID]
                   (the token is read from TRUETAP_RUNNER_TOKEN)
             check FILE   (an app, a captured screen, or faults if it ends in .jsonl)\
      """;

  private final PrintStream out =
      new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
  private final PrintStream err =
      new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);

  private Main() {}

  /** Runs one command, and ends the process. */
  public static void main(String[] args) throws InterruptedException {
    System.setProperty("java.awt.headless", "true");
    System.setProperty("java.net.preferIPv4Stack", "true");
    Main main = new Main();
    int status;
    try {
      status = main.run(List.of(args));
    } catch (BadInputException | InvalidPathException e) {
      main.err.println("truetap stub: " + e.getMessage());
      status = 2;
    } catch (IOException | UncheckedIOException e) {
      main.err.println("truetap stub: " + e);
      status = 1;
    }
    System.exit(status);
  }

  private int run(List<String> args) throws IOException, InterruptedException {
    if (args.contains("--help") && args.size() <= 2) {
      out.println(USAGE);
      return 0;
    }
    if (args.size() < 2 || args.get(1).isEmpty() || args.get(1).startsWith("--")) {
      throw new BadInputException("a command and a path are required\n" + USAGE);
    }
    Path folder = Path.of(args.get(1));
    List<String> rest = args.subList(2, args.size());
    return switch (args.get(0)) {
      case "install" -> {
        install(folder, options(rest, "--app", "--devices"));
        ClassArchive.makeIfMissing();
        yield 0;
      }
      case "check" -> {
        options(rest);
        out.println(FileCheck.describe(folder));
        yield 0;
      }
      case "rehearse" -> {
        Rehearsal.run(folder);
        yield 0;
      }
      case "serve" -> serve(folder, options(rest, "--app", "--device", "--port", "--while"));
      case "stand-in" -> standIn(folder, rest);
      default -> throw new BadInputException("unknown command " + args.get(0) + "\n" + USAGE);
    };
  }

  private static StubFolder install(Path folder, Map<String, String> options) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new BadInputException("is a file, where the stub needs a folder").in(folder);
    }
    String app = options.get("--app");
    return Installer.install(
        folder, app == null ? null : Path.of(app), number(options, "--devices", 1, 64));
  }

  private int serve(Path folder, Map<String, String> options)
      throws IOException, InterruptedException {
    String token = System.getenv().getOrDefault("TRUETAP_RUNNER_TOKEN", "");
    if (!Runner.isToken(token)) {
      throw new BadInputException("set TRUETAP_RUNNER_TOKEN to a token of 32 bytes or more");
    }
    int port = number(options, "--port", 0, 65_535);
    if (options.containsKey("--while")) {
      int owner = number(options, "--while", 1, 999_999_999);
      CompletableFuture<ProcessHandle> gone =
          ProcessHandle.of(owner)
              .orElseThrow(() -> new BadInputException("--while: there is no process " + owner))
              .onExit();
      Thread watcher =
          new Thread(
              () -> {
                gone.join();
                System.exit(0);
              },
              "owner");
      watcher.start();
    }
    StubFolder stub = install(folder, options);
    String wanted = options.getOrDefault("--device", stub.devices().get(0).udid());
    return new StandIns(stub, stub.device(wanted).root().getFileName().toString(), out, err)
        .serve(port, token);
  }

  /** The scripts' own way in, which is no part of the public interface. */
  private int standIn(Path folder, List<String> args) throws IOException {
    if (args.size() < 4 && !(args.size() == 3 && args.get(1).equals("simctl"))) {
      throw new BadInputException("stand-in is for the stub's own scripts\n" + USAGE);
    }
    StandIns standIns = new StandIns(StubFolder.read(folder), args.get(0), out, err);
    return switch (args.get(1)) {
      case "runner" -> standIns.runner(Path.of(args.get(2)), args.get(3));
      case "fault" -> standIns.fault(args.get(2), args.get(3));
      default -> standIns.simctl(args.get(2), args.subList(3, args.size()));
    };
  }

  private static Map<String, String> options(List<String> args, String... known) {
    Map<String, String> options = new HashMap<>();
    for (int i = 0; i < args.size(); i += 2) {
      String name = args.get(i);
      if (!List.of(known).contains(name)) {
        throw new BadInputException("unknown option " + name + "\n" + USAGE);
      }
      if (i + 1 == args.size()) {
        throw new BadInputException(name + " needs a value");
      }
      options.put(name, args.get(i + 1));
    }
    return options;
  }

  /** The option's value, which is {@code min} if it is not given. */
  private static int number(Map<String, String> options, String name, int min, int max) {
    String text = options.getOrDefault(name, Integer.toString(min));
    int value = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : -1;
    if (value < min || value > max) {
      throw new BadInputException(
          name + " must be a number from " + min + " to " + max + ", not " + text);
    }
    return value;
  }
}

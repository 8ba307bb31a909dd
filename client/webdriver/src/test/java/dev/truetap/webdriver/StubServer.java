package dev.truetap.webdriver;

import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.webdriver.internal.WebDriverServer;
import dev.truetap.webdriver.internal.session.ServedSimulator;
import dev.truetap.webdriver.internal.session.ServerOptions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A server on a free port of loopback, over simulators of the stub. Their runners stay up between
 * sessions.
 */
public final class StubServer implements AutoCloseable {
  private final List<StubSimulator> stubs;
  private final Path home;
  private final WebDriverServer server;

  public StubServer(Path folder) throws IOException {
    this(folder, null, 1, options -> options);
  }

  public StubServer(
      Path folder, @Nullable Path app, int count, UnaryOperator<ServerOptions> changes)
      throws IOException {
    stubs = StubSimulator.in(folder.resolve("stub"), app, count);
    home = folder.resolve("home");
    List<ServedSimulator> served =
        stubs.stream()
            .map(
                stub ->
                    ServedSimulator.of(
                        "iPhone " + (stubs.indexOf(stub) + 1), settings(stub).keepRunning(true)))
            .toList();
    Path apps = Files.createDirectories(folder.resolve("apps"));
    server = WebDriverServer.start(changes.apply(ServerOptions.onLoopback(served, List.of(apps))));
  }

  private Truetap settings(StubSimulator stub) {
    return Truetap.builder().target(stub.target()).home(home);
  }

  public URI url() {
    return server.url();
  }

  public WireClient client() {
    return new WireClient(url().toString());
  }

  public List<StubSimulator> stubs() {
    return stubs;
  }

  public StubSimulator stub() {
    return stubs.get(0);
  }

  public Path home() {
    return home;
  }

  /** Clears the faults, the app's data and the record of effects. */
  public void reset() throws IOException {
    for (StubSimulator stub : stubs) {
      stub.inject(StubFault.of("clear"), StubFault.of("reset"));
      Files.write(stub.folder().resolve("effects.jsonl"), new byte[0]);
    }
  }

  @Override
  public void close() {
    server.close();
    for (StubSimulator stub : stubs) {
      try (ExecutorDevice device = ExecutorDevice.of(settings(stub).open())) {
        device.executor().endRunner(Duration.ofSeconds(30));
      } catch (InterruptedException e) {
        throw Failure.from(e);
      }
    }
  }
}

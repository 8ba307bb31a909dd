package dev.truetap.conformance.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.truetap.Device;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.junit.UseTruetap;
import dev.truetap.webdriver.internal.WebDriverServer;
import dev.truetap.webdriver.internal.session.ServedSimulator;
import dev.truetap.webdriver.internal.session.ServerOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** The JUnit extension with {@code truetap.grid}, on a server that has two simulators. */
class JUnitGridTest {
  @TempDir Path folder;

  @UseTruetap(reset = true)
  static class Suite {
    @RepeatedTest(2)
    void takesTwo(Device one, Device other) {
      one.find("id=guest").tap();
      assertThat(other.hasText("Espresso")).isFalse();
    }

    @Test
    void fails(Device device) {
      device.find("id=help").tap();
      throw new AssertionError("on purpose");
    }

    @Test
    void needsTheStub(StubSimulator stub) {}
  }

  @Test
  void parallelTestsTakeTheirDevicesFromTheGrid() throws IOException {
    List<StubSimulator> stubs = StubSimulator.in(folder.resolve("stub"), null, 2);
    List<ServedSimulator> served =
        stubs.stream()
            .map(
                stub ->
                    ServedSimulator.of(
                        stub.udid(),
                        Truetap.builder()
                            .home(folder.resolve("mac"))
                            .target(stub.target())
                            .keepRunning(true)))
            .toList();
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    try (WebDriverServer server =
        WebDriverServer.start(ServerOptions.onLoopback(served, List.of()))) {
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(selectClass(Suite.class))
                  .configurationParameters(
                      Map.of(
                          "truetap.grid",
                          server.url().toString(),
                          "truetap.device",
                          "stub",
                          "truetap.home",
                          folder.resolve("home").toString(),
                          "truetap.evidence",
                          folder.toString(),
                          "junit.jupiter.execution.parallel.enabled",
                          "true",
                          "junit.jupiter.execution.parallel.mode.default",
                          "concurrent"))
                  .build(),
              listener);
    }
    assertThat(listener.getSummary().getFailures())
        .map(failure -> failure.getException().getMessage())
        .containsExactly("on purpose");
    assertThat(listener.getSummary().getTestsSucceededCount()).isEqualTo(2);
    assertThat(listener.getSummary().getTestsSkippedCount()).isOne();
    assertThat(stubs.get(0).count("tap") + stubs.get(1).count("tap")).isEqualTo(3);
    Path evidence = folder.resolve(Suite.class.getName()).resolve("fails");
    assertThat(evidence.resolve("screenshot.png")).isNotEmptyFile();
    assertThat(evidence.resolve("trace.html")).content().contains("on the Grid", "id=help");
  }
}

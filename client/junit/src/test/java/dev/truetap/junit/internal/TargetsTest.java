package dev.truetap.junit.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubSimulator;
import dev.truetap.Target;
import dev.truetap.internal.session.Environment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TargetsTest {
  @TempDir Path folder;

  @Test
  void aSimulatorThatIsNamedTwiceCountsOnce() throws Exception {
    List<StubSimulator> stubs = StubSimulator.in(folder.resolve("stub"), null, 2);
    Settings settings =
        new Settings(
            new Environment(
                Map.of(
                    "PATH", folder.resolve("stub/bin").toString(),
                    "TRUETAP_HOME", folder.resolve("home").toString(),
                    "TRUETAP_DEVICE", "Stub iPhone 1, Stub iPhone 2, " + stubs.get(0).udid())),
            name -> Optional.empty());
    assertThat(settings.targets().keySet())
        .containsExactly(
            Target.simulator(stubs.get(0).udid()), Target.simulator(stubs.get(1).udid()));
  }
}

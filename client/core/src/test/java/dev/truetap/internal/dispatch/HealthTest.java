package dev.truetap.internal.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Attempt;
import dev.truetap.internal.policy.StartResult;
import dev.truetap.internal.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HealthTest {
  private static final StartResult FAILED = new StartResult.Failed("It exited.", true, null);
  private long now = 1_800_000_000_000L;
  private final Clock clock =
      new Clock() {
        @Override
        public long nanoTime() {
          return now * 1_000_000;
        }

        @Override
        public long epochMillis() {
          return now;
        }

        @Override
        public void sleep(Duration duration) {
          now += duration.toMillis();
        }
      };
  private Health health = new Health(() -> {});

  private void crash(boolean thenAnotherProcess) {
    assertThat(health.permitsStart(clock)).isTrue();
    health.started(FAILED, false, clock);
    if (thenAnotherProcess) {
      Health.State stored = health.state();
      health = new Health(() -> {});
      health.restore(stored);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void threeCrashesPauseStartsForThirtySecondsAndThenEachOneDoes(boolean acrossProcesses) {
    crash(acrossProcesses);
    crash(acrossProcesses);
    for (int round = 0; round < 3; round++) {
      crash(acrossProcesses);
      now += 29_990;
      assertThat(health.permitsStart(clock)).isFalse();
      now += 20;
    }
  }

  @Test
  void aTrialStartThatIsAbandonedOrSucceedsLeavesTheNextOnePermitted() {
    crash(false);
    crash(false);
    crash(false);
    now += 30_010;
    assertThat(health.permitsStart(clock)).isTrue();
    health.startAbandoned();
    assertThat(health.permitsStart(clock)).isTrue();
    health.started(new StartResult.Ready(Attempt.Route.DIRECT), false, clock);
    assertThat(health.permitsStart(clock)).isTrue();
  }
}

package org.guideddr.env;

import static org.assertj.core.api.Assertions.assertThat;

import org.guideddr.numeric.RandomStream;
import org.guideddr.testing.Counter;
import org.junit.jupiter.api.Test;

class WithHistoryTest {
  @Test
  void pairsComeNewestFirstAndAreZeroBeforeTheStart() {
    Environment environment = WithHistory.of(new Counter(), 2);
    Simulator simulator = environment.newSimulator();
    float[] seen = new float[environment.observationSize()];
    for (int episode = 0; episode < 2; episode++) {
      simulator.reset(new double[] {3, 1}, RandomStream.of(episode), seen);
      float luck = seen[1];
      assertThat(seen).containsExactly(0, luck, 0, 0, 0, 0, 0, 0, 0, 0, 0);
      // The bound is 2, and the history holds the policy's own scale.
      simulator.step(new float[] {1}, seen);
      assertThat(seen).containsExactly(1, luck, 1, 0, luck, 0, 0.5f, 0, 0, 0, 0);
      simulator.step(new float[] {-2}, seen);
      simulator.step(new float[] {2}, seen);
      assertThat(seen).containsExactly(3, luck, 2, 2, luck, -2, 1, 1, luck, 1, -1);
      assertThat(simulator.terminated()).isTrue();
    }
  }
}

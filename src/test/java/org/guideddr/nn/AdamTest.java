package org.guideddr.nn;

import static org.assertj.core.api.Assertions.assertThat;

import org.guideddr.core.State;
import org.junit.jupiter.api.Test;

class AdamTest {
  @Test
  void aRestoredOptimizerTakesTheSameStep() {
    Adam original = new Adam(2, 1e-8);
    float[] expected = {1, 2};
    original.step(expected, new float[] {3, -1}, 0.1);
    Adam restored = new Adam(2, 1e-8);
    State.of(original).restore(restored);
    float[] actual = expected.clone();

    original.step(expected, new float[] {-1, 5}, 0.1);
    restored.step(actual, new float[] {-1, 5}, 0.1);
    assertThat(actual).containsExactly(expected);
  }
}

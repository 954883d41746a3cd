package org.guideddr.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.guideddr.core.InvalidInputException;
import org.junit.jupiter.api.Test;

class MlpTest {
  @Test
  void laysOutEachLayersWeightsAndThenItsBiases() {
    Mlp network = new Mlp(3, List.of(5), 2, Activation.TANH);
    assertThat(List.of(network.weightOffset(0), network.biasOffset(0))).containsExactly(0, 15);
    assertThat(List.of(network.weightOffset(1), network.biasOffset(1))).containsExactly(20, 30);
    assertThat(network.parameterCount()).isEqualTo(32);
  }

  @Test
  void refusesImpossibleWidths() {
    assertThatThrownBy(() -> new Mlp(3, List.of(0), 2, Activation.TANH))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("[3, 0, 2]");
    assertThatThrownBy(() -> new Mlp(3, List.of(50_000, 50_000), 2, Activation.TANH))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("too large");
  }
}

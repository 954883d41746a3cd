package org.guideddr.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.guideddr.numeric.RandomStream;
import org.jblas.DoubleMatrix;
import org.junit.jupiter.api.Test;

class InitializerTest {
  private static final double OUTPUT_GAIN = 0.1;
  private static final Mlp WIDE = new Mlp(25, List.of(100), 200, Activation.RELU);

  @Property(seed = "1", tries = 30)
  void orthogonalWeightsAreOrthogonalAlongTheShorterSide(
      @ForAll @IntRange(min = 1, max = 12) int inputs,
      @ForAll @IntRange(min = 1, max = 12) int hidden) {
    Mlp network = new Mlp(inputs, List.of(hidden), 4, Activation.TANH);
    for (int layer = 0; layer < 2; layer++) {
      DoubleMatrix weights = weights(Initializer.ORTHOGONAL, network, layer);
      DoubleMatrix tall = weights.rows < weights.columns ? weights.transpose() : weights;
      double squaredGain = layer == 0 ? 2 : OUTPUT_GAIN * OUTPUT_GAIN;
      for (int i = 0; i < tall.columns; i++) {
        for (int j = 0; j <= i; j++) {
          assertThat(tall.getColumn(i).dot(tall.getColumn(j)) / squaredGain)
              .isCloseTo(i == j ? 1 : 0, within(1e-6));
        }
      }
      assertThat(biases(Initializer.ORTHOGONAL, network, layer).normmax()).isZero();
    }
  }

  @Test
  void xavierFillsItsBounds() {
    assertFills(weights(Initializer.XAVIER, WIDE, 0), Math.sqrt(6.0 / 125));
    assertFills(weights(Initializer.XAVIER, WIDE, 1), OUTPUT_GAIN * Math.sqrt(6.0 / 300));
    assertThat(biases(Initializer.XAVIER, WIDE, 0).normmax()).isZero();
  }

  @Test
  void fanInFillsItsBoundsWithBiasesToo() {
    assertFills(weights(Initializer.FAN_IN, WIDE, 0), 1 / 5.0);
    assertFills(biases(Initializer.FAN_IN, WIDE, 0), 1 / 5.0);
    assertFills(biases(Initializer.FAN_IN, WIDE, 1), OUTPUT_GAIN / 10);
  }

  private static void assertFills(DoubleMatrix values, double bound) {
    assertThat(values.max() / bound).isBetween(0.9, 1.0);
    assertThat(values.min() / bound).isBetween(-1.0, -0.9);
  }

  private static DoubleMatrix weights(Initializer initializer, Mlp network, int layer) {
    return drawn(initializer, network, network.weightOffset(layer), network.inputs(layer), layer);
  }

  private static DoubleMatrix biases(Initializer initializer, Mlp network, int layer) {
    return drawn(initializer, network, network.biasOffset(layer), 1, layer);
  }

  /** A column per output of the layer. */
  private static DoubleMatrix drawn(
      Initializer initializer, Mlp network, int offset, int rows, int layer) {
    float[] parameters = new float[network.parameterCount() + 1];
    Arrays.fill(parameters, 9);
    initializer.fill(network, parameters, OUTPUT_GAIN, RandomStream.of(0));
    assertThat(parameters).endsWith(9);
    DoubleMatrix values = new DoubleMatrix(rows, network.outputs(layer));
    Arrays.setAll(values.data, i -> parameters[offset + i]);
    return values;
  }
}

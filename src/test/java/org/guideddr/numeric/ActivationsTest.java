package org.guideddr.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.guideddr.numeric.Batches.gaussians;
import static org.guideddr.numeric.Batches.samples;

import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.junit.jupiter.api.Test;

class ActivationsTest {
  private static final float NAN = Float.NaN;
  private static final float INFINITY = Float.POSITIVE_INFINITY;
  private static final float[] EXTREMES = {NAN, INFINITY, -INFINITY, 1e30f, -9, 0, -0f, 1e-40f};

  @Property(seed = "1", tries = 50)
  @AddLifecycleHook(SkipWithoutVectors.class)
  void vectorAndPlainActivationsHaveTheSameBits(
      @ForAll @IntRange(min = 1, max = 20) int rows,
      @ForAll @IntRange(min = 1, max = 50) int columns) {
    assertThat(results(Kernels.BEST, rows, columns))
        .isEqualTo(results(new PlainKernels(), rows, columns));
  }

  @Test
  void tanhIsCloseToTheTrueOneAtEveryScale() {
    double worst = 0;
    for (float x = 1e-30f; x < 20; x *= 1.0005f) {
      worst = Math.max(worst, Math.abs(Tanh.of(x) / StrictMath.tanh(x) - 1));
    }
    assertThat(worst).isLessThan(4e-7);
  }

  @Test
  void tanhNeverPassesOne() {
    float highest = 0;
    for (float x = 5; x < 10; x = Math.nextUp(x)) {
      highest = Math.max(highest, Tanh.of(x));
    }
    assertThat(highest).isEqualTo(1);
  }

  @Test
  void extremesSaturateAndNanStaysNan() {
    assertThat(onExtremes(Activations::tanh)).containsExactly(NAN, 1, -1, 1, -1, 0, -0f, 1e-40f);
    assertThat(onExtremes(Activations::relu))
        .containsExactly(NAN, INFINITY, 0, 1e30f, 0, 0, 0, 1e-40f);
  }

  @Test
  void refusesAGradientOfAnotherShape() {
    Matrix outputs = new Matrix(3, 20);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Activations.tanhBackward(outputs, new Matrix(3, 4)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Activations.reluBackward(outputs, new Matrix(2, 20)));
  }

  private static float[] onExtremes(Consumer<Matrix> activation) {
    Matrix values = Batches.fill(new Matrix(1, EXTREMES.length), EXTREMES, 0);
    activation.accept(values);
    return samples(values);
  }

  private static float[][] results(Kernels kernels, int rows, int columns) {
    RandomStream random = RandomStream.of(rows);
    float[] inputs = gaussians(rows * columns, random);
    Vectors.scale(inputs, 4);
    System.arraycopy(EXTREMES, 0, inputs, 0, Math.min(EXTREMES.length, inputs.length));
    Matrix tanh = Batches.fill(new Matrix(rows, columns), inputs, 0);
    Matrix relu = Batches.fill(new Matrix(rows, columns), inputs, 0);
    Matrix tanhGradient = gaussians(rows, columns, random);
    Matrix reluGradient = gaussians(rows, columns, random);
    kernels.tanh(tanh);
    kernels.relu(relu);
    kernels.tanhBackward(tanh, tanhGradient);
    kernels.reluBackward(relu, reluGradient);
    return new float[][] {
      samples(tanh), samples(relu), samples(tanhGradient), samples(reluGradient)
    };
  }
}

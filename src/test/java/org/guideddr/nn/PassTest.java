package org.guideddr.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.guideddr.numeric.Batches.fill;
import static org.guideddr.numeric.Batches.gaussians;
import static org.guideddr.numeric.Batches.samples;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.guideddr.numeric.RandomStream;
import org.guideddr.numeric.Vectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PassTest {
  private static final int INPUTS = 5;
  private static final int OUTPUTS = 3;
  private static final int CAPACITY = 40;

  /** A random network and batch. The loss is a weighted sum of the outputs. */
  private record Problem(Pass pass, float[] parameters, float[] inputs, float[] weights) {
    static Problem of(List<Integer> hidden, Activation activation) {
      RandomStream random = RandomStream.of(hidden.hashCode());
      Mlp network = new Mlp(INPUTS, hidden, OUTPUTS, activation);
      float[] parameters = gaussians(network.parameterCount() + 2, random);
      Initializer.FAN_IN.fill(network, parameters, 1, random);
      return new Problem(
          new Pass(network, CAPACITY),
          parameters,
          gaussians(INPUTS * CAPACITY, random),
          gaussians(OUTPUTS * CAPACITY, random));
    }

    float[] outputs(int first, int batch) {
      fill(pass.input(batch), inputs, first);
      return samples(pass.forward(parameters));
    }

    double loss(int batch) {
      float[] outputs = outputs(0, batch);
      double sum = 0;
      for (int i = 0; i < outputs.length; i++) {
        sum += (double) weights[i] * outputs[i];
      }
      return sum;
    }

    void addGradient(int from, int to, float[] gradient) {
      fill(pass.input(to - from), inputs, from);
      pass.forward(parameters);
      fill(pass.outputGradient(), weights, from);
      pass.backward(parameters, gradient);
    }
  }

  /** ReLU's kinks spoil finite differences, so it is checked against PyTorch alone. */
  @Property(seed = "1", tries = 10)
  void gradientsMatchFiniteDifferences(
      @ForAll @Size(max = 3) List<@IntRange(min = 1, max = 9) Integer> hidden,
      @ForAll @IntRange(min = 1, max = 19) int batch) {
    Problem problem = Problem.of(hidden, Activation.TANH);
    float[] parameters = problem.parameters();
    float[] gradient = new float[parameters.length];
    problem.addGradient(0, batch, gradient);
    float[] toInput = samples(problem.pass().backwardToInput(parameters));

    DoubleSupplier loss = () -> problem.loss(batch);
    assertThat(gradient).containsExactly(slopes(loss, parameters, gradient.length), within(2e-3f));
    assertThat(toInput)
        .containsExactly(slopes(loss, problem.inputs(), toInput.length), within(2e-4f));
  }

  @Property(seed = "2", tries = 30)
  void aSamplesOutputsDoNotDependOnTheRestOfTheBatch(
      @ForAll Activation activation,
      @ForAll @IntRange(max = 19) int first,
      @ForAll @IntRange(min = 1, max = 21) int batch) {
    Problem problem = Problem.of(List.of(17, 10), activation);
    float[] all = problem.outputs(0, CAPACITY);
    assertThat(problem.outputs(first, batch))
        .containsExactly(Arrays.copyOfRange(all, first * OUTPUTS, (first + batch) * OUTPUTS));
  }

  @Test
  void anEarlierBatchLeavesNoTrace() {
    Problem fresh = Problem.of(List.of(17, 10), Activation.TANH);
    Problem used = Problem.of(List.of(17, 10), Activation.TANH);
    float[] expected = new float[fresh.parameters().length];
    float[] actual = expected.clone();
    Arrays.fill(used.inputs(), 7 * INPUTS, used.inputs().length, Float.NaN);
    used.addGradient(0, CAPACITY, expected.clone());

    fresh.addGradient(0, 7, expected);
    used.addGradient(0, 7, actual);
    assertThat(actual).containsExactly(expected).doesNotContain(Float.NaN);
  }

  /** Vectors are heap objects until the JIT has compiled a kernel, so this waits for that. */
  @ParameterizedTest
  @EnumSource(Activation.class)
  void aWarmTrainingStepAllocatesNothing(Activation activation) {
    Problem problem = Problem.of(List.of(17, 10), activation);
    int size = problem.parameters().length;
    float[] gradient = new float[size];
    Adam adam = new Adam(size, 1e-8);
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long allocated = -1;
    for (int attempt = 0; attempt < 20_000 && allocated != 0; attempt++) {
      long before = thread.getCurrentThreadAllocatedBytes();
      for (int step = 0; step < 10; step++) {
        problem.addGradient(0, 33, gradient);
        adam.step(problem.parameters(), gradient, 1e-6 / (1 + Vectors.squaredNorm(gradient)));
      }
      allocated = thread.getCurrentThreadAllocatedBytes() - before;
    }
    assertThat(allocated).isZero();
  }

  private static float[] slopes(DoubleSupplier loss, float[] point, int count) {
    float step = 0x1p-7f;
    float[] slopes = new float[count];
    for (int i = 0; i < count; i++) {
      float center = point[i];
      point[i] = center + step;
      double above = loss.getAsDouble();
      point[i] = center - step;
      slopes[i] = (float) ((above - loss.getAsDouble()) / (2 * step));
      point[i] = center;
    }
    return slopes;
  }
}

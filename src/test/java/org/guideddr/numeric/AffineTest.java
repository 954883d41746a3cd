package org.guideddr.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.guideddr.numeric.Batches.gaussians;
import static org.guideddr.numeric.Batches.samples;
import static org.junit.jupiter.api.Assumptions.abort;

import java.util.Arrays;
import java.util.function.BinaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.jblas.DoubleMatrix;
import org.junit.jupiter.api.Test;

class AffineTest {
  private static final int OFFSET = 3;

  /** Random operands for all three products. */
  private record Layer(float[] parameters, Matrix x, Matrix dy) {
    static Layer of(int inputs, int outputs, int batch) {
      RandomStream random = RandomStream.of(inputs + 1000L * outputs + 1000_000L * batch);
      return new Layer(
          gaussians(OFFSET + outputs * (inputs + 1), random),
          gaussians(inputs, batch, random),
          gaussians(outputs, batch, random));
    }

    /** Y, dX, and the parameters with their gradient added. */
    float[][] results(Kernels kernels) {
      Affine affine = new Affine(kernels, x.rows(), x.columns());
      Matrix y = poisoned(new Matrix(dy.rows(), x.columns()));
      Matrix dx = poisoned(new Matrix(x.rows(), x.columns()));
      float[] sum = parameters.clone();
      affine.addParameterGradient(x, dy, sum, OFFSET);
      affine.forward(parameters, OFFSET, x, y);
      affine.inputGradient(parameters, OFFSET, dy, dx);
      return new float[][] {samples(y), samples(dx), sum};
    }

    @Override
    public String toString() {
      return x.rows() + " inputs, " + dy.rows() + " outputs, " + x.columns() + " samples";
    }
  }

  /** Sizes around every tile and panel edge; one of the three may also pass a block's depth. */
  @Provide
  Arbitrary<Layer> layers() {
    Arbitrary<Integer> small = Arbitraries.integers().between(1, 40);
    Arbitrary<Integer> large = Arbitraries.integers().between(Block.DEPTH - 1, Block.DEPTH + 18);
    return Arbitraries.oneOf(
        Combinators.combine(small, small, small).as(Layer::of),
        Combinators.combine(large, small, small).as(Layer::of),
        Combinators.combine(small, large, small).as(Layer::of),
        Combinators.combine(small, small, large).as(Layer::of));
  }

  @Property(seed = "1")
  @AddLifecycleHook(SkipWithoutVectors.class)
  void vectorAndPlainProductsHaveTheSameBits(@ForAll("layers") Layer layer) {
    assertThat(layer.results(Kernels.BEST)).isEqualTo(layer.results(new PlainKernels()));
  }

  @Property(seed = "2", tries = 60)
  void productsMatchDoublePrecision(@ForAll("layers") Layer layer) {
    assertMatches(layer, AffineTest::multiplyByDefinition);
  }

  @Test
  void productsMatchNativeBlas() {
    try {
      DoubleMatrix.eye(2).mmul(DoubleMatrix.eye(2));
    } catch (LinkageError e) {
      abort("jblas's native library cannot load here");
    }
    assertMatches(Layer.of(67, 35, 41), DoubleMatrix::mmul);
  }

  @Property(seed = "3", tries = 40)
  void paddingNeverReachesAResult(@ForAll("layers") Layer layer) {
    Layer dirty = new Layer(layer.parameters(), poisoned(layer.x()), poisoned(layer.dy()));
    assertThat(dirty.results(Kernels.BEST)).isEqualTo(layer.results(Kernels.BEST));
  }

  @Test
  void refusesOperandsThatDoNotFit() {
    Affine affine = new Affine(4, 5);
    Matrix x = new Matrix(4, 5);
    Matrix y = new Matrix(2, 5);
    assertThatIndexOutOfBoundsException().isThrownBy(() -> affine.forward(new float[10], 1, x, y));
    assertThatIndexOutOfBoundsException()
        .isThrownBy(() -> affine.addParameterGradient(new Matrix(5, 5), y, new float[12], 0));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> affine.inputGradient(new float[10], 0, new Matrix(2, 4), x));
  }

  private static void assertMatches(Layer layer, BinaryOperator<DoubleMatrix> product) {
    int inputs = layer.x().rows();
    int outputs = layer.dy().rows();
    DoubleMatrix x = column(samples(layer.x())).reshape(inputs, layer.x().columns());
    DoubleMatrix dy = column(samples(layer.dy())).reshape(outputs, x.columns);
    DoubleMatrix all = column(layer.parameters());
    int biases = OFFSET + inputs * outputs;
    // jblas is column-major, so W's row-major entries read as its transpose.
    DoubleMatrix transposed = all.getRowRange(OFFSET, biases, 0).reshape(inputs, outputs);
    DoubleMatrix y = product.apply(transposed.transpose(), x);
    y.addiColumnVector(all.getRowRange(biases, all.length, 0));
    DoubleMatrix gradient = new DoubleMatrix(all.length);
    System.arraycopy(
        product.apply(x, dy.transpose()).data, 0, gradient.data, OFFSET, biases - OFFSET);
    System.arraycopy(dy.rowSums().data, 0, gradient.data, biases, outputs);

    float[][] results = layer.results(Kernels.BEST);
    assertThat(column(results[0]).sub(y).normmax()).isLessThan(1e-4);
    assertThat(column(results[1]).sub(product.apply(transposed, dy)).normmax()).isLessThan(1e-4);
    assertThat(column(results[2]).sub(all.add(gradient)).normmax()).isLessThan(1e-4);
  }

  private static DoubleMatrix multiplyByDefinition(DoubleMatrix left, DoubleMatrix right) {
    DoubleMatrix result = new DoubleMatrix(left.rows, right.columns);
    for (int j = 0; j < right.columns; j++) {
      for (int i = 0; i < left.rows; i++) {
        for (int k = 0; k < left.columns; k++) {
          result.data[result.index(i, j)] += left.get(i, k) * right.get(k, j);
        }
      }
    }
    return result;
  }

  private static DoubleMatrix column(float[] values) {
    DoubleMatrix result = new DoubleMatrix(values.length);
    Arrays.setAll(result.data, i -> values[i]);
    return result;
  }

  /** A copy with NaN in all its padding. */
  private static Matrix poisoned(Matrix source) {
    Matrix copy = new Matrix(source.rows(), source.columns());
    Arrays.fill(copy.data, Float.NaN);
    return Batches.fill(copy, samples(source), 0);
  }
}

package org.guideddr.physics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.abort;

import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.guideddr.numeric.RandomStream;
import org.jblas.DoubleMatrix;
import org.jblas.Solve;
import org.junit.jupiter.api.Test;

class SolverTest {
  private static final double INFINITY = Double.POSITIVE_INFINITY;
  private static final double[][] BOUNDS = {{0, INFINITY}, {-INFINITY, 0}, {-0.1, 0.1}, {0, 0}};

  @Property(seed = "1")
  void choleskySolvesTheSystem(@ForAll @IntRange(min = 1, max = 12) int size, @ForAll long seed) {
    RandomStream random = RandomStream.of(seed);
    double[][] a = RandomModels.gram(size, size, 0.01, random);
    double[] b = RandomModels.vector(size, random);
    double[] x = solve(a, b);
    assertThat(Arrays.stream(a).mapToDouble(row -> Blas.dot(row, x, size)).toArray())
        .containsExactly(b, within(1e-10));
  }

  @Test
  void choleskyAgreesWithLapack() {
    RandomStream random = RandomStream.of(2);
    for (int size = 1; size <= 12; size++) {
      double[][] a = RandomModels.gram(size, size, 0.01, random);
      double[] b = RandomModels.vector(size, random);
      assertThat(solve(a, b)).containsExactly(lapack(a, b), within(1e-10));
    }
  }

  /** With fewer coordinates than rows, as when a body stands on more corners than it needs. */
  @Property(seed = "3", tries = 500)
  void theBoxQpMeetsTheKktConditionsEachTimeThatItGrows(
      @ForAll @IntRange(min = 1, max = 16) int size,
      @ForAll @IntRange(min = 1, max = 9) int rank,
      @ForAll long seed) {
    RandomStream random = RandomStream.of(seed);
    double[][] a = RandomModels.gram(size, rank, 1e-5, random);
    double[] b = RandomModels.vector(size, random);
    double[][] bounds = new double[size][];
    BoxQp problem = new BoxQp(size);
    for (int i = 0; i < size; i++) {
      bounds[i] = BOUNDS[random.nextInt(BOUNDS.length)];
      problem.add(b[i], bounds[i][0], bounds[i][1]);
      for (int j = 0; j <= i; j++) {
        problem.set(i, j, a[i][j]);
      }
      if (i == size / 2 || i == size - 1) {
        problem.solve();
        assertOptimal(
            IntStream.rangeClosed(0, i).mapToDouble(problem::solution).toArray(), a, b, bounds);
      }
    }
  }

  /** No variable has room to move in the direction that lowers the cost. */
  private static void assertOptimal(double[] x, double[][] a, double[] b, double[][] bounds) {
    for (int i = 0; i < x.length; i++) {
      double slope = Blas.dot(a[i], x, x.length) - b[i];
      assertThat(x[i]).isBetween(bounds[i][0], bounds[i][1]);
      if (Math.abs(slope) > 1e-7) {
        assertThat(x[i]).isCloseTo(bounds[i][slope > 0 ? 0 : 1], within(0.0));
      }
    }
  }

  private static double[] solve(double[][] a, double[] b) {
    Cholesky factor = new Cholesky(b.length);
    factor.factor(a);
    double[] x = b.clone();
    factor.solve(x);
    return x;
  }

  private static double[] lapack(double[][] a, double[] b) {
    try {
      return Solve.solve(new DoubleMatrix(a), new DoubleMatrix(b)).toArray();
    } catch (LinkageError e) {
      return abort("jblas's native library cannot load here: " + e);
    }
  }
}

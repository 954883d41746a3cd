package org.guideddr.numeric;

/** Moves test data between matrices and flat arrays that hold one sample after another. */
public final class Batches {
  private Batches() {}

  public static float[] gaussians(int count, RandomStream random) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = (float) random.nextGaussian();
    }
    return values;
  }

  public static Matrix gaussians(int rows, int columns, RandomStream random) {
    return fill(new Matrix(rows, columns), gaussians(rows * columns, random), 0);
  }

  /** Fills every column, beginning with sample number {@code first}. */
  public static Matrix fill(Matrix matrix, float[] samples, int first) {
    for (int column = 0; column < matrix.columns(); column++) {
      matrix.setColumn(column, 0, samples, (first + column) * matrix.rows(), matrix.rows());
    }
    return matrix;
  }

  public static float[] samples(Matrix matrix) {
    float[] samples = new float[matrix.rows() * matrix.columns()];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = matrix.get(i % matrix.rows(), i / matrix.rows());
    }
    return samples;
  }
}

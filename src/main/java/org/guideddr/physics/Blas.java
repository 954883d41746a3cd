package org.guideddr.physics;

/** Arithmetic on the first few elements of arrays, always in order of index. */
final class Blas {
  private Blas() {}

  static double dot(double[] a, double[] b, int length) {
    double sum = 0;
    for (int i = 0; i < length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** Adds {@code scale} times {@code x} to {@code sum}. */
  static void axpy(double scale, double[] x, double[] sum, int length) {
    for (int i = 0; i < length; i++) {
      sum[i] += scale * x[i];
    }
  }
}

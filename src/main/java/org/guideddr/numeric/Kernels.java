package org.guideddr.numeric;

/**
 * The loops that are written twice, with and without the Vector API. Both give each element the
 * same operations in the same order, and so the same bits. Callers check the shapes.
 */
interface Kernels {
  /** The fastest that this JVM can run. */
  Kernels BEST = choose();

  /**
   * Sets c(i, j) to {@code start[startOffset + i]} plus the sum of a(i, k) b(k, j), by fused
   * multiply-adds in order of k. The matrix a is row-major and begins at {@code offset}.
   */
  void multiply(float[] a, int offset, float[] start, int startOffset, Matrix b, Matrix c);

  void tanh(Matrix values);

  void relu(Matrix values);

  void tanhBackward(Matrix outputs, Matrix gradient);

  void reluBackward(Matrix outputs, Matrix gradient);

  private static Kernels choose() {
    try {
      // Not ModuleLayer.boot(): the module may have been loaded into a child layer.
      Class.forName("jdk.incubator.vector.FloatVector");
    } catch (ClassNotFoundException absent) {
      return new PlainKernels();
    }
    return VectorKernels.worthwhile() ? new VectorKernels() : new PlainKernels();
  }
}

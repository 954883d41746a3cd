package org.guideddr.numeric;

/** Element-wise functions on a batch, in place, and their derivatives. NaN stays NaN. */
public final class Activations {
  private Activations() {}

  /** Within 4e-7 of the true tanh, and never outside [-1, 1]. */
  public static void tanh(Matrix values) {
    Kernels.BEST.tanh(values);
  }

  public static void relu(Matrix values) {
    Kernels.BEST.relu(values);
  }

  /** Multiplies the gradient by tanh's slope, 1 - y², where y is what tanh put out. */
  public static void tanhBackward(Matrix outputs, Matrix gradient) {
    gradient.requireShape(outputs.rows(), outputs.columns());
    Kernels.BEST.tanhBackward(outputs, gradient);
  }

  /** Adds -2 y a b to the target: tanh's second derivative is -2y times its first. */
  public static void addTanhCurvature(Matrix outputs, Matrix a, Matrix b, Matrix target) {
    int length =
        Math.min(target.lengthWith(outputs), Math.min(target.lengthWith(a), target.lengthWith(b)));
    for (int i = 0; i < length; i++) {
      target.data[i] -= 2 * outputs.data[i] * a.data[i] * b.data[i];
    }
  }

  /** Zeroes the gradient wherever ReLU put out zero. */
  public static void reluBackward(Matrix outputs, Matrix gradient) {
    gradient.requireShape(outputs.rows(), outputs.columns());
    Kernels.BEST.reluBackward(outputs, gradient);
  }
}

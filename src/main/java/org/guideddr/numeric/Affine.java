package org.guideddr.numeric;

import static org.guideddr.numeric.Matrix.PANEL;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The map Y = W X + b on a batch, and its two gradients, for one thread. W is [outputs, inputs],
 * row-major, at a fixed offset in a flat array, and b follows it.
 *
 * <p>All three are the same product, a row-major array times a {@link Matrix}. The gradients first
 * copy their operands into that form, in buffers made on first use.
 */
public final class Affine {
  private final int inputs;
  private final int outputs;
  private final int offset;
  private final int capacity;
  private final float[] zeros;
  private float @Nullable [] rowMajor;
  private @Nullable Matrix samples;
  private @Nullable Matrix sums;

  /** A map whose weights begin at {@code offset}, for batches of up to {@code capacity}. */
  public Affine(int inputs, int outputs, int offset, int capacity) {
    this.inputs = inputs;
    this.outputs = outputs;
    this.offset = offset;
    this.capacity = capacity;
    this.zeros = new float[Math.max(inputs, outputs)];
  }

  /** Y = W X + b. */
  public void forward(float[] parameters, Matrix x, Matrix y) {
    check(parameters, x, y);
    Kernels.BEST.multiply(parameters, offset, parameters, offset + outputs * inputs, x, y);
  }

  /** dX = Wᵀ dY. */
  public void inputGradient(float[] parameters, Matrix dy, Matrix dx) {
    check(parameters, dx, dy);
    float[] transposed = rowMajor();
    for (int i = 0; i < inputs; i++) {
      for (int o = 0; o < outputs; o++) {
        transposed[i * outputs + o] = parameters[offset + o * inputs + i];
      }
    }
    Kernels.BEST.multiply(transposed, 0, zeros, 0, dy, dx);
  }

  /** Adds dW = dY Xᵀ, and db, which is the same sum for an input that is always 1. */
  public void addParameterGradient(Matrix x, Matrix dy, float[] gradient) {
    check(gradient, x, dy);
    if (samples == null || sums == null) {
      samples = new Matrix(capacity, inputs + 1);
      sums = new Matrix(outputs, inputs + 1);
    }
    int batch = x.columns();
    float[] rows = rowMajor();
    for (int o = 0; o < outputs; o++) {
      for (int s = 0; s < batch; s += PANEL) {
        System.arraycopy(dy.data, dy.index(o, s), rows, o * batch + s, Math.min(PANEL, batch - s));
      }
    }
    samples.setRows(batch);
    for (int s = 0; s < batch; s++) {
      for (int i = 0; i < inputs; i++) {
        samples.data[samples.index(s, i)] = x.data[x.index(i, s)];
      }
      samples.data[samples.index(s, inputs)] = 1;
    }
    Kernels.BEST.multiply(rows, 0, zeros, 0, samples, sums);
    for (int o = 0; o < outputs; o++) {
      for (int i = 0; i < inputs; i++) {
        gradient[offset + o * inputs + i] += sums.data[sums.index(o, i)];
      }
      gradient[offset + outputs * inputs + o] += sums.data[sums.index(o, inputs)];
    }
  }

  private float[] rowMajor() {
    if (rowMajor == null) {
      rowMajor = new float[outputs * Math.max(inputs, capacity)];
    }
    return rowMajor;
  }

  private void check(float[] flat, Matrix x, Matrix y) {
    Objects.checkFromIndexSize(offset, outputs * (inputs + 1L), flat.length);
    Objects.checkFromToIndex(0, x.columns(), capacity);
    x.requireShape(inputs, y.columns());
    y.requireShape(outputs, x.columns());
  }
}

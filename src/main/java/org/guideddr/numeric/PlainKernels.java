package org.guideddr.numeric;

import static org.guideddr.numeric.Matrix.PANEL;

/** The kernels without the Vector API. They define the bits that the vector ones must match. */
final class PlainKernels implements Kernels {
  @Override
  public void multiply(float[] a, int offset, float[] start, int startOffset, Matrix b, Matrix c) {
    int depth = b.rows();
    // Four columns at a time, because a single sum would wait on each multiply-add.
    for (int column = 0; column < c.columns(); column += 4) {
      int from = b.index(0, column);
      for (int row = 0; row < c.rows(); row++) {
        float sum0 = start[startOffset + row];
        float sum1 = sum0;
        float sum2 = sum0;
        float sum3 = sum0;
        for (int k = 0; k < depth; k++) {
          float factor = a[offset + row * depth + k];
          sum0 = Math.fma(factor, b.data[from + k * PANEL], sum0);
          sum1 = Math.fma(factor, b.data[from + k * PANEL + 1], sum1);
          sum2 = Math.fma(factor, b.data[from + k * PANEL + 2], sum2);
          sum3 = Math.fma(factor, b.data[from + k * PANEL + 3], sum3);
        }
        int to = c.index(row, column);
        c.data[to] = sum0;
        c.data[to + 1] = sum1;
        c.data[to + 2] = sum2;
        c.data[to + 3] = sum3;
      }
    }
  }

  @Override
  public void tanh(Matrix values) {
    for (int column = 0; column < values.columns(); column++) {
      for (int row = 0; row < values.rows(); row++) {
        int i = values.index(row, column);
        values.data[i] = Tanh.of(values.data[i]);
      }
    }
  }

  @Override
  public void relu(Matrix values) {
    for (int column = 0; column < values.columns(); column++) {
      for (int row = 0; row < values.rows(); row++) {
        int i = values.index(row, column);
        values.data[i] = Math.max(values.data[i], 0);
      }
    }
  }

  @Override
  public void tanhBackward(Matrix outputs, Matrix gradient) {
    for (int column = 0; column < outputs.columns(); column++) {
      for (int row = 0; row < outputs.rows(); row++) {
        int i = outputs.index(row, column);
        gradient.data[i] *= Math.fma(-outputs.data[i], outputs.data[i], 1);
      }
    }
  }

  @Override
  public void reluBackward(Matrix outputs, Matrix gradient) {
    for (int column = 0; column < outputs.columns(); column++) {
      for (int row = 0; row < outputs.rows(); row++) {
        int i = outputs.index(row, column);
        gradient.data[i] = outputs.data[i] <= 0 ? 0 : gradient.data[i];
      }
    }
  }
}

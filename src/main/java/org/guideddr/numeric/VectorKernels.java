package org.guideddr.numeric;

import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LT;
import static org.guideddr.numeric.Matrix.PANEL;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels on the Vector API, with a lane per column.
 *
 * <p>A vector that crosses a call which the JIT did not inline becomes a heap object, and the loop
 * runs many times slower. So each loop has a method of its own, and helpers stay tiny.
 */
final class VectorKernels implements Kernels {
  private static final VectorSpecies<Float> SPECIES =
      FloatVector.SPECIES_PREFERRED.length() > PANEL
          ? FloatVector.SPECIES_512
          : FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  static boolean worthwhile() {
    return SPECIES.vectorBitSize() >= 128;
  }

  @Override
  public void multiply(float[] a, int offset, float[] start, int startOffset, Matrix b, Matrix c) {
    for (int column = 0; column < c.columns(); column += 2 * LANES) {
      boolean wide = column + LANES < c.columns();
      for (int row = 0; row < c.rows(); row += wide ? 6 : 8) {
        int from = offset + row * b.rows();
        if (wide) {
          wideTile(a, from, start, startOffset + row, b, c, row, column);
        } else {
          narrowTile(a, from, start, startOffset + row, b, c, row, column);
        }
      }
    }
  }

  /**
   * Six rows by two vectors: with its operands, 15 of AVX2's 16 registers. Rows past the bottom
   * edge repeat the last one, so edges need no code of their own.
   */
  private static void wideTile(
      float[] a, int from, float[] start, int first, Matrix b, Matrix c, int row, int column) {
    int depth = b.rows();
    int last = c.rows() - 1 - row;
    int r1 = Math.min(1, last);
    int r2 = Math.min(2, last);
    int r3 = Math.min(3, last);
    int r4 = Math.min(4, last);
    int r5 = Math.min(5, last);
    FloatVector left0 = splat(start[first]);
    FloatVector left1 = splat(start[first + r1]);
    FloatVector left2 = splat(start[first + r2]);
    FloatVector left3 = splat(start[first + r3]);
    FloatVector left4 = splat(start[first + r4]);
    FloatVector left5 = splat(start[first + r5]);
    FloatVector right0 = left0;
    FloatVector right1 = left1;
    FloatVector right2 = left2;
    FloatVector right3 = left3;
    FloatVector right4 = left4;
    FloatVector right5 = left5;
    int top = b.index(0, column);
    int gap = LANES < PANEL ? LANES : depth * PANEL;
    for (int k = 0; k < depth; k++) {
      FloatVector left = load(b.data, top + k * PANEL);
      FloatVector right = load(b.data, top + k * PANEL + gap);
      FloatVector factor = splat(a[from + k]);
      left0 = factor.fma(left, left0);
      right0 = factor.fma(right, right0);
      factor = splat(a[from + r1 * depth + k]);
      left1 = factor.fma(left, left1);
      right1 = factor.fma(right, right1);
      factor = splat(a[from + r2 * depth + k]);
      left2 = factor.fma(left, left2);
      right2 = factor.fma(right, right2);
      factor = splat(a[from + r3 * depth + k]);
      left3 = factor.fma(left, left3);
      right3 = factor.fma(right, right3);
      factor = splat(a[from + r4 * depth + k]);
      left4 = factor.fma(left, left4);
      right4 = factor.fma(right, right4);
      factor = splat(a[from + r5 * depth + k]);
      left5 = factor.fma(left, left5);
      right5 = factor.fma(right, right5);
    }
    int toLeft = c.index(row, column);
    int toRight = c.index(row, column + LANES);
    left0.intoArray(c.data, toLeft);
    right0.intoArray(c.data, toRight);
    left1.intoArray(c.data, toLeft + r1 * PANEL);
    right1.intoArray(c.data, toRight + r1 * PANEL);
    left2.intoArray(c.data, toLeft + r2 * PANEL);
    right2.intoArray(c.data, toRight + r2 * PANEL);
    left3.intoArray(c.data, toLeft + r3 * PANEL);
    right3.intoArray(c.data, toRight + r3 * PANEL);
    left4.intoArray(c.data, toLeft + r4 * PANEL);
    right4.intoArray(c.data, toRight + r4 * PANEL);
    left5.intoArray(c.data, toLeft + r5 * PANEL);
    right5.intoArray(c.data, toRight + r5 * PANEL);
  }

  /** Eight rows by one vector, for the last few columns: a batch of one costs half as much. */
  private static void narrowTile(
      float[] a, int from, float[] start, int first, Matrix b, Matrix c, int row, int column) {
    int depth = b.rows();
    int last = c.rows() - 1 - row;
    int r1 = Math.min(1, last);
    int r2 = Math.min(2, last);
    int r3 = Math.min(3, last);
    int r4 = Math.min(4, last);
    int r5 = Math.min(5, last);
    int r6 = Math.min(6, last);
    int r7 = Math.min(7, last);
    FloatVector sum0 = splat(start[first]);
    FloatVector sum1 = splat(start[first + r1]);
    FloatVector sum2 = splat(start[first + r2]);
    FloatVector sum3 = splat(start[first + r3]);
    FloatVector sum4 = splat(start[first + r4]);
    FloatVector sum5 = splat(start[first + r5]);
    FloatVector sum6 = splat(start[first + r6]);
    FloatVector sum7 = splat(start[first + r7]);
    int top = b.index(0, column);
    for (int k = 0; k < depth; k++) {
      FloatVector x = load(b.data, top + k * PANEL);
      sum0 = splat(a[from + k]).fma(x, sum0);
      sum1 = splat(a[from + r1 * depth + k]).fma(x, sum1);
      sum2 = splat(a[from + r2 * depth + k]).fma(x, sum2);
      sum3 = splat(a[from + r3 * depth + k]).fma(x, sum3);
      sum4 = splat(a[from + r4 * depth + k]).fma(x, sum4);
      sum5 = splat(a[from + r5 * depth + k]).fma(x, sum5);
      sum6 = splat(a[from + r6 * depth + k]).fma(x, sum6);
      sum7 = splat(a[from + r7 * depth + k]).fma(x, sum7);
    }
    int to = c.index(row, column);
    sum0.intoArray(c.data, to);
    sum1.intoArray(c.data, to + r1 * PANEL);
    sum2.intoArray(c.data, to + r2 * PANEL);
    sum3.intoArray(c.data, to + r3 * PANEL);
    sum4.intoArray(c.data, to + r4 * PANEL);
    sum5.intoArray(c.data, to + r5 * PANEL);
    sum6.intoArray(c.data, to + r6 * PANEL);
    sum7.intoArray(c.data, to + r7 * PANEL);
  }

  @Override
  public void tanh(Matrix values) {
    for (int column = 0; column < values.columns(); column += LANES) {
      for (int row = 0; row < values.rows(); row++) {
        int i = values.index(0, column) + row * PANEL;
        FloatVector x = load(values.data, i);
        x = x.blend(Tanh.LIMIT, x.compare(GT, Tanh.LIMIT));
        x = x.blend(-Tanh.LIMIT, x.compare(LT, -Tanh.LIMIT));
        FloatVector s = x.mul(x);
        FloatVector p = s.fma(Tanh.P4, Tanh.P3).fma(s, splat(Tanh.P2)).fma(s, splat(Tanh.P1));
        FloatVector q = s.fma(Tanh.Q4, Tanh.Q3).fma(s, splat(Tanh.Q2)).fma(s, splat(Tanh.Q1));
        x.mul(p.fma(s, splat(1))).div(q.fma(s, splat(1))).intoArray(values.data, i);
      }
    }
  }

  @Override
  public void relu(Matrix values) {
    for (int column = 0; column < values.columns(); column += LANES) {
      for (int row = 0; row < values.rows(); row++) {
        int i = values.index(0, column) + row * PANEL;
        FloatVector x = load(values.data, i);
        x.blend(0, x.compare(LE, 0)).intoArray(values.data, i);
      }
    }
  }

  @Override
  public void tanhBackward(Matrix outputs, Matrix gradient) {
    for (int column = 0; column < outputs.columns(); column += LANES) {
      for (int row = 0; row < outputs.rows(); row++) {
        int i = outputs.index(0, column) + row * PANEL;
        FloatVector y = load(outputs.data, i);
        load(gradient.data, i).mul(y.neg().fma(y, splat(1))).intoArray(gradient.data, i);
      }
    }
  }

  @Override
  public void reluBackward(Matrix outputs, Matrix gradient) {
    for (int column = 0; column < outputs.columns(); column += LANES) {
      for (int row = 0; row < outputs.rows(); row++) {
        int i = outputs.index(0, column) + row * PANEL;
        FloatVector y = load(outputs.data, i);
        load(gradient.data, i).blend(0, y.compare(LE, 0)).intoArray(gradient.data, i);
      }
    }
  }

  private static FloatVector load(float[] array, int index) {
    return FloatVector.fromArray(SPECIES, array, index);
  }

  private static FloatVector splat(float value) {
    return FloatVector.broadcast(SPECIES, value);
  }
}

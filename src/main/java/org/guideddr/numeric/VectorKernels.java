package org.guideddr.numeric;

import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LT;
import static org.guideddr.numeric.Block.STRIDE;
import static org.guideddr.numeric.Matrix.PANEL;
import static org.guideddr.numeric.Matrix.PANEL_BITS;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels on the Vector API, with a lane per column.
 *
 * <p>A vector that the JIT cannot follow becomes a heap object, and its loop runs tens of times
 * slower. So each loop has a method of its own, helpers stay tiny, and there is only one species.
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
  public void addProduct(Block a, Matrix b, int firstK, Matrix c, int firstRow) {
    for (int column = 0; column < c.columns(); column += 2 * LANES) {
      int top = b.index(firstK, column);
      int end = top + a.depth * PANEL;
      int to = c.index(firstRow, column);
      if (column + LANES < c.columns()) {
        for (int row = 0; row < a.rows; row += 4) {
          wideTile(a.data, row * STRIDE, b, top, end, c, to + row * PANEL);
        }
      } else {
        for (int row = 0; row < a.rows; row += Block.GROUP) {
          narrowTile(a.data, row * STRIDE, b.data, top, end, c.data, to + row * PANEL);
        }
      }
    }
  }

  /**
   * Four rows by two vectors. The JIT loads all of a step's operands before it uses any, so a
   * larger tile would not fit 16 registers. The loop counts along b, from {@code top} to {@code
   * end}: counted along a it is unrolled until it spills, and a second counter may be spilled too.
   */
  private static void wideTile(float[] a, int from, Matrix b, int top, int end, Matrix c, int to) {
    // Where a vector fills a panel, its right-hand neighbor lies in the next one.
    int gap = LANES < PANEL ? LANES : b.index(0, LANES);
    int toRight = to + (LANES < PANEL ? LANES : c.index(0, LANES));
    FloatVector left0 = load(c.data, to);
    FloatVector right0 = load(c.data, toRight);
    FloatVector left1 = load(c.data, to + PANEL);
    FloatVector right1 = load(c.data, toRight + PANEL);
    FloatVector left2 = load(c.data, to + 2 * PANEL);
    FloatVector right2 = load(c.data, toRight + 2 * PANEL);
    FloatVector left3 = load(c.data, to + 3 * PANEL);
    FloatVector right3 = load(c.data, toRight + 3 * PANEL);
    int shift = from - (top >> PANEL_BITS);
    for (int j = top; j < end; j += PANEL) {
      int k = shift + (j >> PANEL_BITS);
      FloatVector left = load(b.data, j);
      FloatVector right = load(b.data, j + gap);
      FloatVector factor = splat(a[k]);
      left0 = factor.fma(left, left0);
      right0 = factor.fma(right, right0);
      factor = splat(a[k + STRIDE]);
      left1 = factor.fma(left, left1);
      right1 = factor.fma(right, right1);
      factor = splat(a[k + 2 * STRIDE]);
      left2 = factor.fma(left, left2);
      right2 = factor.fma(right, right2);
      factor = splat(a[k + 3 * STRIDE]);
      left3 = factor.fma(left, left3);
      right3 = factor.fma(right, right3);
    }
    left0.intoArray(c.data, to);
    right0.intoArray(c.data, toRight);
    left1.intoArray(c.data, to + PANEL);
    right1.intoArray(c.data, toRight + PANEL);
    left2.intoArray(c.data, to + 2 * PANEL);
    right2.intoArray(c.data, toRight + 2 * PANEL);
    left3.intoArray(c.data, to + 3 * PANEL);
    right3.intoArray(c.data, toRight + 3 * PANEL);
  }

  /** Eight rows by one vector, for the last few columns: a batch of one costs half as much. */
  private static void narrowTile(
      float[] a, int from, float[] b, int top, int end, float[] c, int to) {
    FloatVector sum0 = load(c, to);
    FloatVector sum1 = load(c, to + PANEL);
    FloatVector sum2 = load(c, to + 2 * PANEL);
    FloatVector sum3 = load(c, to + 3 * PANEL);
    FloatVector sum4 = load(c, to + 4 * PANEL);
    FloatVector sum5 = load(c, to + 5 * PANEL);
    FloatVector sum6 = load(c, to + 6 * PANEL);
    FloatVector sum7 = load(c, to + 7 * PANEL);
    int shift = from - (top >> PANEL_BITS);
    for (int j = top; j < end; j += PANEL) {
      int k = shift + (j >> PANEL_BITS);
      FloatVector x = load(b, j);
      sum0 = splat(a[k]).fma(x, sum0);
      sum1 = splat(a[k + STRIDE]).fma(x, sum1);
      sum2 = splat(a[k + 2 * STRIDE]).fma(x, sum2);
      sum3 = splat(a[k + 3 * STRIDE]).fma(x, sum3);
      sum4 = splat(a[k + 4 * STRIDE]).fma(x, sum4);
      sum5 = splat(a[k + 5 * STRIDE]).fma(x, sum5);
      sum6 = splat(a[k + 6 * STRIDE]).fma(x, sum6);
      sum7 = splat(a[k + 7 * STRIDE]).fma(x, sum7);
    }
    sum0.intoArray(c, to);
    sum1.intoArray(c, to + PANEL);
    sum2.intoArray(c, to + 2 * PANEL);
    sum3.intoArray(c, to + 3 * PANEL);
    sum4.intoArray(c, to + 4 * PANEL);
    sum5.intoArray(c, to + 5 * PANEL);
    sum6.intoArray(c, to + 6 * PANEL);
    sum7.intoArray(c, to + 7 * PANEL);
  }

  @Override
  public void fillRows(Matrix target, float[] values, int offset) {
    for (int column = 0; column < target.columns(); column += LANES) {
      int top = target.index(0, column);
      for (int row = 0; row < target.rows(); row++) {
        splat(values[offset + row]).intoArray(target.data, top + row * PANEL);
      }
    }
  }

  @Override
  public void addRows(Matrix source, int rows, int columns, float[] target, int offset) {
    int whole = columns & -LANES;
    for (int column = 0; column < whole; column += LANES) {
      int top = source.index(0, column);
      for (int row = 0; row < rows; row++) {
        int to = offset + row * columns + column;
        load(target, to).add(load(source.data, top + row * PANEL)).intoArray(target, to);
      }
    }
    PlainKernels.addColumns(source, rows, whole, columns, target, offset);
  }

  @Override
  public void copyPanel(float[] panel, int from, int rows, float[] block, int to) {
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < PANEL; column += LANES) {
        load(panel, from + row * PANEL + column).intoArray(block, to + row * STRIDE + column);
      }
    }
  }

  @Override
  public void tanh(Matrix values) {
    for (int column = 0; column < values.columns(); column += LANES) {
      int end = values.index(values.rows(), column);
      for (int i = values.index(0, column); i < end; i += PANEL) {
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
      int end = values.index(values.rows(), column);
      for (int i = values.index(0, column); i < end; i += PANEL) {
        FloatVector x = load(values.data, i);
        x.blend(0, x.compare(LE, 0)).intoArray(values.data, i);
      }
    }
  }

  @Override
  public void tanhBackward(Matrix outputs, Matrix gradient) {
    for (int column = 0; column < outputs.columns(); column += LANES) {
      int end = outputs.index(outputs.rows(), column);
      for (int i = outputs.index(0, column); i < end; i += PANEL) {
        FloatVector y = load(outputs.data, i);
        load(gradient.data, i).mul(y.neg().fma(y, splat(1))).intoArray(gradient.data, i);
      }
    }
  }

  @Override
  public void reluBackward(Matrix outputs, Matrix gradient) {
    for (int column = 0; column < outputs.columns(); column += LANES) {
      int end = outputs.index(outputs.rows(), column);
      for (int i = outputs.index(0, column); i < end; i += PANEL) {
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

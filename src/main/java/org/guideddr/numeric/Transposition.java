package org.guideddr.numeric;

import static org.guideddr.numeric.Matrix.PANEL;

/** Transposing copies, in scalar code: the Vector API's shuffles are no faster on JDK 17. */
final class Transposition {
  private Transposition() {}

  /** Writes the transpose, and then a column of ones, into the top left of a larger matrix. */
  static void copyWithOnes(Matrix source, Matrix target) {
    for (int column = 0; column < source.columns(); column += PANEL) {
      for (int row = 0; row < source.rows(); row += PANEL) {
        int to = target.index(column, row);
        copy(source.data, source.index(row, column), PANEL, PANEL, PANEL, target.data, to, PANEL);
      }
    }
    for (int column = 0; column < source.columns(); column++) {
      target.data[target.index(column, source.rows())] = 1;
    }
  }

  /** Transposes a [rows, columns] source. A stride is the distance from one row to the next. */
  static void copy(
      float[] source,
      int from,
      int sourceStride,
      int rows,
      int columns,
      float[] target,
      int to,
      int targetStride) {
    int whole = columns & -4;
    // Four columns at a time share their bounds checks and their cache line.
    for (int column = 0; column < whole; column += 4) {
      for (int row = 0; row < rows; row++) {
        int i = from + row * sourceStride + column;
        int j = to + column * targetStride + row;
        target[j] = source[i];
        target[j + targetStride] = source[i + 1];
        target[j + 2 * targetStride] = source[i + 2];
        target[j + 3 * targetStride] = source[i + 3];
      }
    }
    for (int column = whole; column < columns; column++) {
      for (int row = 0; row < rows; row++) {
        target[to + column * targetStride + row] = source[from + row * sourceStride + column];
      }
    }
  }
}

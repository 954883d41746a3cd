package org.guideddr.numeric;

import java.util.Arrays;
import java.util.Objects;

/**
 * A float32 batch: a row per feature and a column per sample.
 *
 * <p>Columns are stored in panels of 16, one whole panel after another. A kernel that walks down a
 * panel reads consecutive memory with a constant stride, which lets the JIT drop bounds checks, and
 * a small batch touches only the first panels.
 */
public final class Matrix {
  /** Shifting right by this divides by the panel's width, in one instruction. */
  static final int PANEL_BITS = 4;

  /** Columns per panel: the widest vector in use, so that no kernel has a ragged end. */
  static final int PANEL = 1 << PANEL_BITS;

  final float[] data;
  private final int rows;
  private final int panelSize;
  private final int capacity;
  private int columns;

  /** A matrix of zeros with {@code capacity} columns, the most it can ever have. */
  public Matrix(int rows, int capacity) {
    if (rows < 1 || capacity < 1) {
      throw new IllegalArgumentException("a matrix cannot be " + rows + " by " + capacity);
    }
    this.rows = rows;
    this.capacity = capacity;
    this.columns = capacity;
    // Rows are padded as well, so that a product can always write whole groups of them.
    this.panelSize = Math.multiplyExact(panels(rows), PANEL * PANEL);
    this.data = new float[Math.multiplyExact(panels(capacity), panelSize)];
  }

  /** A new matrix with the same entries, and no room for more columns. */
  public Matrix copy() {
    Matrix copy = new Matrix(rows, columns);
    copy.setTo(this);
    return copy;
  }

  public void setTo(Matrix source) {
    System.arraycopy(source.data, 0, data, 0, lengthWith(source));
  }

  public void add(Matrix other) {
    int length = lengthWith(other);
    for (int i = 0; i < length; i++) {
      data[i] += other.data[i];
    }
  }

  /** How much of the data is in use, here and in another matrix, which must have the same shape. */
  int lengthWith(Matrix other) {
    other.requireShape(rows, columns);
    return panels(columns) * panelSize;
  }

  public int rows() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  /** Sets the number of columns. Those that stay keep their values; new ones may hold anything. */
  public void resize(int columns) {
    if (columns < 0 || columns > capacity) {
      throw new IllegalArgumentException(columns + " columns do not fit in " + capacity);
    }
    // Kernels compute on the padding too, where stale values could decay into slow denormals.
    int padding = -columns & (PANEL - 1);
    if (columns != this.columns && padding > 0) {
      for (int row = 0; row < rows; row++) {
        int start = index(row, columns);
        Arrays.fill(data, start, start + padding, 0);
      }
    }
    this.columns = columns;
  }

  public float get(int row, int column) {
    return data[index(Objects.checkIndex(row, rows), Objects.checkIndex(column, columns))];
  }

  public void set(int row, int column, float value) {
    data[index(Objects.checkIndex(row, rows), Objects.checkIndex(column, columns))] = value;
  }

  /** Copies {@code length} values into one column, from {@code firstRow} down. */
  public void setColumn(int column, int firstRow, float[] source, int offset, int length) {
    Objects.checkFromIndexSize(firstRow, length, rows);
    int start = index(firstRow, Objects.checkIndex(column, columns));
    for (int i = 0; i < length; i++) {
      data[start + i * PANEL] = source[offset + i];
    }
  }

  int index(int row, int column) {
    return (column >> PANEL_BITS) * panelSize + row * PANEL + (column & (PANEL - 1));
  }

  void clear() {
    Arrays.fill(data, 0, panels(columns) * panelSize, 0);
  }

  private static int panels(int count) {
    return (count + PANEL - 1) >>> PANEL_BITS;
  }

  /** A wrong shape would not always overrun an array, so kernels check it first. */
  void requireShape(int rows, int columns) {
    if (rows != this.rows || columns != this.columns) {
      throw new IllegalArgumentException(
          "expected " + rows + " by " + columns + ", not " + this.rows + " by " + this.columns);
    }
  }
}

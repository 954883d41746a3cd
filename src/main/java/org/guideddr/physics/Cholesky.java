package org.guideddr.physics;

/**
 * The factor L of a symmetric positive definite matrix A = L Lᵀ. It grows a row at a time, so a
 * matrix that shares its leading rows with the last one need not be factored from the start.
 *
 * <p>The solves are the engine's hottest code, and their loops are too short to repay their set-up.
 * So the first five rows are written out. The arithmetic and its order are the loops'.
 */
final class Cholesky {
  private static final int WRITTEN_OUT = 5;

  // Row after row: 0 | 1 2 | 3 4 5 | ... The diagonal holds reciprocals, to spare divisions.
  private final double[] l;
  private int size;

  Cholesky(int capacity) {
    l = new double[start(capacity)];
  }

  private static int start(int row) {
    return (row * (row + 1)) >> 1;
  }

  /** Factors a matrix, of which only the lower triangle is read. */
  void factor(double[][] matrix) {
    truncate(0);
    for (double[] row : matrix) {
      append(row);
    }
  }

  /** Keeps the factor of A's leading rows and columns. */
  void truncate(int rows) {
    size = rows;
  }

  /** Extends A by a row, given up to and including its diagonal element. */
  void append(double[] row) {
    double square = size == 0 ? 0 : substitute(row, l, start(size));
    l[start(size) + size] = 1 / Math.sqrt(row[size] - square);
    size++;
  }

  /** Sets x = L⁻¹b, and returns xᵀx, which is bᵀA⁻¹b. They may be the same array. */
  double solveLower(double[] b, double[] x) {
    return size == 0 ? 0 : substitute(b, x, 0);
  }

  /** Replaces x by L⁻ᵀx. */
  void solveUpper(double[] x) {
    for (int row = size - 1; row >= WRITTEN_OUT; row--) {
      double value = x[row] *= l[start(row) + row];
      for (int column = 0; column < row; column++) {
        x[column] -= l[start(row) + column] * value;
      }
    }
    if (size > 4) {
      double x4 = x[4] *= l[14];
      x[3] -= l[13] * x4;
      x[2] -= l[12] * x4;
      x[1] -= l[11] * x4;
      x[0] -= l[10] * x4;
    }
    if (size > 3) {
      double x3 = x[3] *= l[9];
      x[2] -= l[8] * x3;
      x[1] -= l[7] * x3;
      x[0] -= l[6] * x3;
    }
    if (size > 2) {
      double x2 = x[2] *= l[5];
      x[1] -= l[4] * x2;
      x[0] -= l[3] * x2;
    }
    if (size > 1) {
      x[1] *= l[2];
      x[0] -= l[1] * x[1];
    }
    if (size > 0) {
      x[0] *= l[0];
    }
  }

  /** Replaces x by A⁻¹x. */
  void solve(double[] x) {
    solveLower(x, x);
    solveUpper(x);
  }

  /** Forward substitution, into x from index {@code at}. It returns the sum of the squares. */
  private double substitute(double[] b, double[] x, int at) {
    double x0 = b[0] * l[0];
    x[at] = x0;
    double square = x0 * x0;
    if (size == 1) {
      return square;
    }
    double x1 = (b[1] - l[1] * x0) * l[2];
    x[at + 1] = x1;
    square += x1 * x1;
    if (size == 2) {
      return square;
    }
    double x2 = (b[2] - l[3] * x0 - l[4] * x1) * l[5];
    x[at + 2] = x2;
    square += x2 * x2;
    if (size == 3) {
      return square;
    }
    double x3 = (b[3] - l[6] * x0 - l[7] * x1 - l[8] * x2) * l[9];
    x[at + 3] = x3;
    square += x3 * x3;
    if (size == 4) {
      return square;
    }
    double x4 = (b[4] - l[10] * x0 - l[11] * x1 - l[12] * x2 - l[13] * x3) * l[14];
    x[at + 4] = x4;
    square += x4 * x4;
    return size == WRITTEN_OUT ? square : substituteRest(b, x, at, square);
  }

  private double substituteRest(double[] b, double[] x, int at, double squareSoFar) {
    double square = squareSoFar;
    for (int row = WRITTEN_OUT; row < size; row++) {
      double value = b[row];
      for (int column = 0; column < row; column++) {
        value -= l[start(row) + column] * x[at + column];
      }
      value *= l[start(row) + row];
      x[at + row] = value;
      square += value * value;
    }
    return square;
  }
}

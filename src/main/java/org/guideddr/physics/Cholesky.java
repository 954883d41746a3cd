package org.guideddr.physics;

/**
 * The factor L of a symmetric positive definite matrix A = L Lᵀ. It grows a row at a time, so a
 * matrix that shares its leading rows with the last one need not be factored from the start.
 */
final class Cholesky {
  // The diagonal holds reciprocals, to spare each solve its divisions.
  private final double[][] lower;
  private int size;

  Cholesky(int capacity) {
    lower = new double[capacity][capacity];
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
    double[] next = lower[size];
    solveLower(row, next);
    next[size] = 1 / Math.sqrt(row[size] - Blas.dot(next, next, size));
    size++;
  }

  /** Sets x = L⁻¹ b. They may be the same array. */
  void solveLower(double[] b, double[] x) {
    for (int i = 0; i < size; i++) {
      double[] row = lower[i];
      x[i] = (b[i] - Blas.dot(row, x, i)) * row[i];
    }
  }

  /** Replaces x by L⁻ᵀ x. */
  void solveUpper(double[] x) {
    for (int i = size - 1; i >= 0; i--) {
      double[] row = lower[i];
      x[i] *= row[i];
      Blas.axpy(-x[i], row, x, i);
    }
  }

  /** Replaces x by A⁻¹ x. */
  void solve(double[] x) {
    solveLower(x, x);
    solveUpper(x);
  }
}

package org.guideddr.numeric;

import static org.guideddr.numeric.Matrix.PANEL;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a product's left factor, copied out so that it fits the first-level cache and its rows
 * lie a constant distance apart. One kernel then serves every layout that a factor comes in.
 */
final class Block {
  /** The most rows. */
  static final int ROWS = PANEL;

  /** The most columns, which are the terms of each sum. */
  static final int DEPTH = 256;

  /** Not a power of two, which would put all rows in the same few cache sets. */
  static final int STRIDE = DEPTH + PANEL;

  /** Kernels work on up to this many rows at once, so the last such group is padded with zeros. */
  static final int GROUP = 8;

  final float[] data = new float[ROWS * STRIDE];
  int rows;
  int depth;
  private final Kernels kernels;

  /** Made on first use: actors only run forward. */
  private float @Nullable [] strip;

  Block(Kernels kernels) {
    this.kernels = kernels;
  }

  /** Takes the piece that begins at (row, k) of a row-major [height, width] factor. */
  void copy(float[] source, int offset, int height, int width, int row, int k) {
    reshape(height - row, width - k);
    for (int i = 0; i < rows; i++) {
      System.arraycopy(source, offset + (row + i) * width + k, data, i * STRIDE, depth);
    }
  }

  /** The same for a [height, width] factor whose transpose is what lies row-major in the source. */
  void copyTransposed(float[] source, int offset, int height, int width, int row, int k) {
    reshape(height - row, width - k);
    if (strip == null) {
      strip = new float[DEPTH * PANEL];
    }
    // Whole rows are fetched first, so that the waits for memory overlap.
    for (int j = 0; j < depth; j++) {
      int from = offset + (k + j) * height + row;
      if (rows == PANEL) {
        kernels.copyPanel(source, from, 1, strip, j * PANEL);
      } else {
        System.arraycopy(source, from, strip, j * PANEL, rows);
      }
    }
    Transposition.copy(strip, depth, rows, data);
  }

  /** The same for a matrix. */
  void copy(Matrix source, int row, int k) {
    reshape(source.rows() - row, source.columns() - k);
    for (int j = 0; j < depth; j += PANEL) {
      kernels.copyPanel(source.data, source.index(row, k + j), rows, data, j);
    }
  }

  private void reshape(int rowsLeft, int columnsLeft) {
    rows = Math.min(ROWS, rowsLeft);
    depth = Math.min(DEPTH, columnsLeft);
    for (int i = rows; i % GROUP != 0; i++) {
      Arrays.fill(data, i * STRIDE, i * STRIDE + depth, 0);
    }
  }
}

package org.guideddr.numeric;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's workspace for the map Y = W X + b on a batch, and for its two gradients. W is
 * [outputs, inputs], row-major, at an offset in a flat array, and b follows it.
 */
public final class Affine {
  private final Kernels kernels;
  private final int maxInputs;
  private final int maxBatch;
  private final Block block;

  /** Xᵀ and some rows of dW, made on first use. */
  private @Nullable Matrix samples;

  private @Nullable Matrix sums;

  /** A workspace for maps of up to {@code maxInputs} inputs and {@code maxBatch} samples. */
  public Affine(int maxInputs, int maxBatch) {
    this(Kernels.BEST, maxInputs, maxBatch);
  }

  Affine(Kernels kernels, int maxInputs, int maxBatch) {
    this.kernels = kernels;
    this.block = new Block(kernels);
    this.maxInputs = maxInputs;
    this.maxBatch = maxBatch;
  }

  /** Y = W X + b. */
  public void forward(float[] parameters, int offset, Matrix x, Matrix y) {
    check(parameters, offset, x, y);
    kernels.fillRows(y, parameters, offset + y.rows() * x.rows());
    for (int row = 0; row < y.rows(); row += Block.ROWS) {
      for (int k = 0; k < x.rows(); k += Block.DEPTH) {
        block.copy(parameters, offset, y.rows(), x.rows(), row, k);
        kernels.addProduct(block, x, k, y, row);
      }
    }
  }

  /** dX = Wᵀ dY. */
  public void inputGradient(float[] parameters, int offset, Matrix dy, Matrix dx) {
    check(parameters, offset, dx, dy);
    dx.clear();
    for (int row = 0; row < dx.rows(); row += Block.ROWS) {
      for (int k = 0; k < dy.rows(); k += Block.DEPTH) {
        block.copyTransposed(parameters, offset, dx.rows(), dy.rows(), row, k);
        kernels.addProduct(block, dy, k, dx, row);
      }
    }
  }

  /** Adds dW = dY Xᵀ, and db, which is the same sum for one more input that is always 1. */
  public void addParameterGradient(Matrix x, Matrix dy, float[] gradient, int offset) {
    check(gradient, offset, x, dy);
    if (samples == null || sums == null) {
      samples = new Matrix(maxBatch, maxInputs + 1);
      sums = new Matrix(Block.ROWS, maxInputs + 1);
    }
    int inputs = x.rows();
    int biases = offset + dy.rows() * inputs;
    Transposition.copyWithOnes(x, samples);
    sums.resize(inputs + 1);
    for (int row = 0; row < dy.rows(); row += Block.ROWS) {
      sums.clear();
      for (int k = 0; k < dy.columns(); k += Block.DEPTH) {
        block.copy(dy, row, k);
        kernels.addProduct(block, samples, k, sums, 0);
      }
      int rows = Math.min(Block.ROWS, dy.rows() - row);
      kernels.addRows(sums, rows, inputs, gradient, offset + row * inputs);
      for (int i = 0; i < rows; i++) {
        gradient[biases + row + i] += sums.data[sums.index(i, inputs)];
      }
    }
  }

  private void check(float[] flat, int offset, Matrix x, Matrix y) {
    Objects.checkFromIndexSize(offset, y.rows() * (x.rows() + 1L), flat.length);
    Objects.checkFromToIndex(0, x.rows(), maxInputs);
    Objects.checkFromToIndex(0, x.columns(), maxBatch);
    y.requireShape(y.rows(), x.columns());
  }
}

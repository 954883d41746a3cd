package org.guideddr.nn;

import org.guideddr.numeric.Affine;
import org.guideddr.numeric.Matrix;
import org.jspecify.annotations.Nullable;

/**
 * One thread's workspace for running a network forward and backward. The matrices it returns are
 * its own, and the next batch overwrites them.
 *
 * <pre>{@code
 * fill(pass.input(batch));
 * Matrix outputs = pass.forward(parameters);
 * differentiateLoss(outputs, pass.outputGradient());
 * pass.backward(parameters, gradient);
 * }</pre>
 */
public final class Pass {
  private final Mlp network;
  private final int capacity;
  private final Affine affine;

  /** Entry i goes into layer i, and the last comes out of the network. */
  private final Matrix[] values;

  /** The loss's gradient for each of the values, made on first use: actors only run forward. */
  private final @Nullable Matrix[] gradients;

  /** A workspace for batches of up to {@code capacity} samples. */
  public Pass(Mlp network, int capacity) {
    this.network = network;
    this.capacity = capacity;
    values = new Matrix[network.layers() + 1];
    gradients = new Matrix[values.length];
    int widest = 0;
    for (int i = 0; i < network.layers(); i++) {
      values[i] = new Matrix(network.inputs(i), capacity);
      widest = Math.max(widest, network.inputs(i));
    }
    values[network.layers()] = new Matrix(network.outputs(), capacity);
    affine = new Affine(widest, capacity);
  }

  /** Starts a batch, and returns the matrix to fill with a column per sample. */
  public Matrix input(int batch) {
    for (Matrix matrix : values) {
      matrix.resize(batch);
    }
    return values[0];
  }

  /** The outputs. A sample's do not depend on the batch's size or on its place there. */
  public Matrix forward(float[] parameters) {
    for (int i = 0; i < network.layers(); i++) {
      affine.forward(parameters, network.weightOffset(i), values[i], values[i + 1]);
      if (i < network.layers() - 1) {
        network.activation().forward(values[i + 1]);
      }
    }
    return values[network.layers()];
  }

  /** The matrix to fill, every entry, with the loss's gradient with respect to the outputs. */
  public Matrix outputGradient() {
    return gradientAt(network.layers());
  }

  /**
   * Adds the gradient with respect to the parameters, summed over the batch, to {@code gradient}.
   */
  public void backward(float[] parameters, float[] gradient) {
    for (int i = network.layers() - 1; i >= 0; i--) {
      affine.addParameterGradient(values[i], gradientAt(i + 1), gradient, network.weightOffset(i));
      if (i > 0) {
        backThrough(i, parameters);
      }
    }
  }

  /** The gradient with respect to the inputs, without the cost of that for the parameters. */
  public Matrix backwardToInput(float[] parameters) {
    for (int i = network.layers() - 1; i >= 0; i--) {
      backThrough(i, parameters);
    }
    return gradientAt(0);
  }

  private void backThrough(int layer, float[] parameters) {
    int offset = network.weightOffset(layer);
    affine.inputGradient(parameters, offset, gradientAt(layer + 1), gradientAt(layer));
    if (layer > 0) {
      network.activation().backward(values[layer], gradientAt(layer));
    }
  }

  Affine affine() {
    return affine;
  }

  Matrix value(int index) {
    return values[index];
  }

  Matrix gradientAt(int index) {
    Matrix gradient = gradients[index];
    if (gradient == null) {
      gradient = new Matrix(values[index].rows(), capacity);
      gradients[index] = gradient;
    }
    gradient.resize(values[index].columns());
    return gradient;
  }
}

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
  private final Activation activation;
  private final int capacity;
  private final Affine[] layers;

  /** Entry i goes into layer i, and the last comes out of the network. */
  private final Matrix[] values;

  /** The loss's gradient for each of the values, made on first use: actors only run forward. */
  private final @Nullable Matrix[] gradients;

  /** A workspace for batches of up to {@code capacity} samples. */
  public Pass(Mlp network, int capacity) {
    this.activation = network.activation();
    this.capacity = capacity;
    layers = new Affine[network.layers()];
    values = new Matrix[layers.length + 1];
    gradients = new Matrix[layers.length + 1];
    values[0] = new Matrix(network.inputs(), capacity);
    for (int i = 0; i < layers.length; i++) {
      layers[i] =
          new Affine(network.inputs(i), network.outputs(i), network.weightOffset(i), capacity);
      values[i + 1] = new Matrix(network.outputs(i), capacity);
    }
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
    for (int i = 0; i < layers.length; i++) {
      layers[i].forward(parameters, values[i], values[i + 1]);
      if (i < layers.length - 1) {
        activation.forward(values[i + 1]);
      }
    }
    return values[layers.length];
  }

  /** The matrix to fill, every entry, with the loss's gradient with respect to the outputs. */
  public Matrix outputGradient() {
    return gradientAt(layers.length);
  }

  /**
   * Adds the gradient with respect to the parameters, summed over the batch, to {@code gradient}.
   */
  public void backward(float[] parameters, float[] gradient) {
    for (int i = layers.length - 1; i >= 0; i--) {
      layers[i].addParameterGradient(values[i], gradientAt(i + 1), gradient);
      if (i > 0) {
        backThrough(i, parameters);
      }
    }
  }

  /** The gradient with respect to the inputs, without the cost of that for the parameters. */
  public Matrix backwardToInput(float[] parameters) {
    for (int i = layers.length - 1; i >= 0; i--) {
      backThrough(i, parameters);
    }
    return gradientAt(0);
  }

  private void backThrough(int layer, float[] parameters) {
    layers[layer].inputGradient(parameters, gradientAt(layer + 1), gradientAt(layer));
    if (layer > 0) {
      activation.backward(values[layer], gradientAt(layer));
    }
  }

  private Matrix gradientAt(int index) {
    Matrix gradient = gradients[index];
    if (gradient == null) {
      gradient = new Matrix(values[index].rows(), capacity);
      gradients[index] = gradient;
    }
    gradient.resize(values[index].columns());
    return gradient;
  }
}

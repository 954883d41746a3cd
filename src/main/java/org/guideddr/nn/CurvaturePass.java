package org.guideddr.nn;

import java.util.Arrays;
import org.guideddr.numeric.Affine;
import org.guideddr.numeric.Matrix;
import org.guideddr.numeric.Vectors;

/**
 * Multiplies a loss's Hessian by a direction, without forming it (Pearlmutter's method). Each value
 * of a {@link Pass} gets a tangent: its rate of change as the parameters move along that direction.
 * The gradient's tangent is the product.
 */
public final class CurvaturePass {
  /** Where to differentiate, and along what. */
  public static final class Direction {
    private final float[] parameters;
    private final float[] along;

    /** A tangent passes through a layer's weights, but a bias adds nothing to it. */
    private final float[] weights;

    public Direction(Mlp network, float[] parameters, float[] along) {
      this.parameters = parameters;
      this.along = along;
      weights = parameters.clone();
      clearBiases(network, weights);
    }
  }

  private final Mlp network;
  private final Pass pass;
  private final Affine affine;
  private final float[] partial;

  /** Tangents, indexed as a pass's values: before the activation, after it, and of the gradient. */
  private final Matrix[] sums;

  private final Matrix[] values;
  private final Matrix[] gradients;

  /** A workspace for gradients of {@code size} numbers, which may be more than the network's. */
  public CurvaturePass(Mlp network, int size, int capacity) {
    this.network = network;
    pass = new Pass(network, capacity);
    affine = pass.affine();
    partial = new float[size];
    sums = tangents(network, capacity);
    values = tangents(network, capacity);
    gradients = tangents(network, capacity);
  }

  private static Matrix[] tangents(Mlp network, int capacity) {
    Matrix[] matrices = new Matrix[network.layers() + 1];
    Arrays.setAll(matrices, i -> new Matrix(i == 0 ? 1 : network.outputs(i - 1), capacity));
    return matrices;
  }

  /** The ordinary pass. Run it forward, and fill its output gradient, as for a gradient. */
  public Pass pass() {
    return pass;
  }

  /** After the pass has run forward: the tangent of its outputs. */
  public Matrix forward(Direction direction) {
    for (int i = 0; i < network.layers(); i++) {
      int offset = network.weightOffset(i);
      for (Matrix[] each : new Matrix[][] {sums, values, gradients}) {
        each[i + 1].resize(pass.value(0).columns());
      }
      // The product rule: the weights move, and so, after the first layer, do the inputs.
      affine.forward(direction.along, offset, pass.value(i), sums[i + 1]);
      if (i > 0) {
        affine.forward(direction.weights, offset, values[i], values[i + 1]);
        sums[i + 1].add(values[i + 1]);
      }
      values[i + 1].setTo(sums[i + 1]);
      if (i < network.layers() - 1) {
        network.activation().backward(pass.value(i + 1), values[i + 1]);
      }
    }
    return values[network.layers()];
  }

  /** The matrix to fill, every entry, with the tangent of the pass's output gradient. */
  public Matrix outputGradient() {
    return gradients[network.layers()];
  }

  /** Adds the Hessian times the direction to {@code product}. */
  public void backward(Direction direction, float[] product) {
    pass.backwardToInput(direction.parameters);
    Arrays.fill(partial, 0);
    for (int i = network.layers() - 1; i > 0; i--) {
      int offset = network.weightOffset(i);
      affine.addParameterGradient(pass.value(i), gradients[i + 1], product, offset);
      affine.addParameterGradient(values[i], pass.gradientAt(i + 1), partial, offset);
      affine.inputGradient(direction.parameters, offset, gradients[i + 1], gradients[i]);
      // That was the last use of this layer's input tangent, so it can hold the second term.
      affine.inputGradient(direction.along, offset, pass.gradientAt(i + 1), values[i]);
      gradients[i].add(values[i]);
      network.activation().backward(pass.value(i), gradients[i]);
      network.activation().addCurvature(pass.value(i), sums[i], pass.gradientAt(i), gradients[i]);
    }
    affine.addParameterGradient(pass.value(0), gradients[1], product, network.weightOffset(0));
    clearBiases(network, partial);
    Vectors.addScaled(product, 1, partial);
  }

  private static void clearBiases(Mlp network, float[] parameters) {
    for (int i = 0; i < network.layers(); i++) {
      Arrays.fill(parameters, network.biasOffset(i), network.biasOffset(i) + network.outputs(i), 0);
    }
  }
}

package org.guideddr.nn;

import java.util.Arrays;
import java.util.List;
import org.guideddr.core.InvalidInputException;

/**
 * The shape of a multilayer perceptron with a linear last layer. Its parameters lie in a flat
 * array: for each layer the weights, [outputs, inputs] row-major as in PyTorch, then the biases.
 * The array may be longer; the rest is left alone.
 */
public final class Mlp {
  private final int[] widths;
  private final int[] offsets;
  private final Activation activation;

  /** With no hidden layers it is a linear map. */
  public Mlp(int inputs, List<Integer> hidden, int outputs, Activation activation) {
    this.activation = activation;
    widths = new int[hidden.size() + 2];
    widths[0] = inputs;
    for (int i = 0; i < hidden.size(); i++) {
      widths[i + 1] = hidden.get(i);
    }
    widths[widths.length - 1] = outputs;
    if (Arrays.stream(widths).anyMatch(width -> width < 1)) {
      throw new InvalidInputException("layer widths must be positive: " + Arrays.toString(widths));
    }
    offsets = new int[widths.length];
    for (int layer = 0; layer < layers(); layer++) {
      long end = offsets[layer] + outputs(layer) * (inputs(layer) + 1L);
      if (end > Integer.MAX_VALUE) {
        throw new InvalidInputException("the network is too large: " + Arrays.toString(widths));
      }
      offsets[layer + 1] = (int) end;
    }
  }

  public int inputs() {
    return widths[0];
  }

  public int inputs(int layer) {
    return widths[layer];
  }

  public int outputs() {
    return widths[layers()];
  }

  public int outputs(int layer) {
    return widths[layer + 1];
  }

  public Activation activation() {
    return activation;
  }

  /** The number of weight matrices: the hidden layers and the last one. */
  public int layers() {
    return widths.length - 1;
  }

  public int weightOffset(int layer) {
    return offsets[layer];
  }

  public int biasOffset(int layer) {
    return offsets[layer + 1] - outputs(layer);
  }

  public int parameterCount() {
    return offsets[layers()];
  }
}

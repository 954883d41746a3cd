package org.guideddr.nn;

import org.guideddr.numeric.RandomStream;
import org.jblas.DoubleMatrix;

/** How a network's first parameters are drawn. */
public enum Initializer {
  /** Orthogonal weights, times √2 in hidden layers, and zero biases, as in Stable-Baselines3. */
  ORTHOGONAL,
  /** Weights uniform within ±√(6 / (inputs + outputs)), and zero biases. */
  XAVIER,
  /** Weights and biases uniform within ±1 / √inputs, as in PyTorch's Linear. */
  FAN_IN;

  /** Draws all the network's parameters; {@code outputGain} multiplies those of the last layer. */
  public void fill(Mlp network, float[] parameters, double outputGain, RandomStream random) {
    double hiddenGain = this == ORTHOGONAL ? Math.sqrt(2) : 1;
    for (int layer = 0; layer < network.layers(); layer++) {
      int inputs = network.inputs(layer);
      int outputs = network.outputs(layer);
      double gain = layer == network.layers() - 1 ? outputGain : hiddenGain;
      double[] weights =
          switch (this) {
            case ORTHOGONAL -> orthogonal(outputs, inputs, random);
            case XAVIER -> uniform(outputs * inputs, Math.sqrt(6.0 / (inputs + outputs)), random);
            case FAN_IN -> uniform(outputs * inputs, 1 / Math.sqrt(inputs), random);
          };
      double[] biases =
          this == FAN_IN ? uniform(outputs, 1 / Math.sqrt(inputs), random) : new double[outputs];
      store(weights, gain, parameters, network.weightOffset(layer));
      store(biases, gain, parameters, network.biasOffset(layer));
    }
  }

  private static double[] uniform(int count, double bound, RandomStream random) {
    double[] values = new double[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.uniform(-bound, bound);
    }
    return values;
  }

  /** Gram-Schmidt on Gaussian vectors: the rows, or the columns where those are fewer. */
  private static double[] orthogonal(int rows, int columns, RandomStream random) {
    DoubleMatrix[] basis = new DoubleMatrix[Math.min(rows, columns)];
    for (int i = 0; i < basis.length; i++) {
      DoubleMatrix vector = new DoubleMatrix(Math.max(rows, columns));
      for (int k = 0; k < vector.length; k++) {
        vector.put(k, random.nextGaussian());
      }
      for (int j = 0; j < i; j++) {
        vector.subi(basis[j].mul(basis[j].dot(vector)));
      }
      basis[i] = vector.divi(vector.norm2());
    }
    double[] weights = new double[rows * columns];
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        weights[row * columns + column] =
            rows <= columns ? basis[row].get(column) : basis[column].get(row);
      }
    }
    return weights;
  }

  private static void store(double[] values, double gain, float[] parameters, int offset) {
    for (int i = 0; i < values.length; i++) {
      parameters[offset + i] = (float) (gain * values[i]);
    }
  }
}

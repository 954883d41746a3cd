package org.guideddr.nn;

import org.guideddr.core.State;
import org.guideddr.core.Stateful;
import org.guideddr.numeric.RandomStream;

/** Parameters together with the optimizer that moves them. */
public final class Trainable implements Stateful {
  public static final double PYTORCH_EPSILON = 1e-8;

  private final float[] parameters;
  private final Adam adam;

  /** Takes over the array. */
  public Trainable(float[] parameters, double adamEpsilon) {
    this.parameters = parameters;
    this.adam = new Adam(parameters.length, adamEpsilon);
  }

  /** Fresh parameters for a network, with PyTorch's defaults for their start and for Adam. */
  public static Trainable asInPyTorch(Mlp network, RandomStream random) {
    float[] parameters = new float[network.parameterCount()];
    Initializer.FAN_IN.fill(network, parameters, 1, random);
    return new Trainable(parameters, PYTORCH_EPSILON);
  }

  /** The live array, which each step changes. */
  public float[] parameters() {
    return parameters;
  }

  public void descend(float[] gradient, double learningRate) {
    adam.step(parameters, gradient, learningRate);
  }

  @Override
  public void persist(State state) {
    state.keep("parameters", parameters);
    state.keep("adam", adam);
  }
}

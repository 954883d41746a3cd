package org.guideddr.nn;

import org.guideddr.core.State;
import org.guideddr.core.Stateful;

/** Parameters together with the optimizer that moves them. */
public final class Trainable implements Stateful {
  private final float[] parameters;
  private final Adam adam;

  /** Takes over the array. */
  public Trainable(float[] parameters, double adamEpsilon) {
    this.parameters = parameters;
    this.adam = new Adam(parameters.length, adamEpsilon);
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

package org.guideddr.training;

import org.guideddr.core.State;
import org.guideddr.core.Stateful;
import org.guideddr.numeric.Statistics;

/**
 * An agent in a few lines, for the sampler bench. It has a skill from 0 to 1 at each of 20 places
 * along the first parameter. Training at a place raises it: fastest in the middle, and not at all
 * beyond a band of 30% of the range.
 */
final class SimulatedLearner implements Stateful {
  static final double BAND = 0.15;

  private static final int PLACES = 20;
  private static final double FASTEST = 0.01;

  private final double[] skills = new double[PLACES];

  /** At a position from 0 to 1. */
  double skill(double position) {
    return skills[place(position)];
  }

  /** How much an episode there would add. */
  double gain(double position) {
    double distance = Math.abs((place(position) + 0.5) / PLACES - 0.5);
    return distance < BAND ? FASTEST * (1 - distance / (2 * BAND)) * (1 - skill(position)) : 0;
  }

  void train(double position) {
    skills[place(position)] += gain(position);
  }

  /** The mean over the band. */
  double meanSkill() {
    return Statistics.mean(skills) / (2 * BAND);
  }

  private static int place(double position) {
    return Math.min(PLACES - 1, (int) (position * PLACES));
  }

  @Override
  public void persist(State state) {
    state.keep("skills", skills);
  }
}

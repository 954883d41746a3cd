package org.guideddr.agent;

import org.guideddr.numeric.RandomStream;

/** Chooses actions for several episodes at once, on one thread. */
@FunctionalInterface
public interface Actor {
  /**
   * Fills the first {@code count} actions, on the scale of -1 to 1 but not yet clipped to it.
   * Action i depends on observation i and stream i alone, so it is the same in any company.
   */
  void act(int count, float[][] observations, RandomStream[] noise, float[][] actions);
}

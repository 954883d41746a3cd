package org.guideddr.search;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Equation 2 and its score: trains fresh policies, and tries each in the target. */
@FunctionalInterface
public interface InnerProblem {
  /**
   * One policy to train and score.
   *
   * @param phi what to train on in the source; if null, training is in the target itself
   * @param seed of the training, and of the target's episodes
   * @param candidate whether the score steers the search, or else is part of the fair score
   */
  record Attempt(@Nullable Phi phi, long seed, boolean candidate) implements Serializable {}

  /**
   * How it went.
   *
   * @param score the mean return in the target, or NaN if a weight or a reward was not finite
   * @param steps simulated in training
   * @param episodes played in the target for the score
   */
  record Transfer(double score, long steps, long episodes) implements Serializable {}

  /** The attempts owe nothing to each other, so they may run anywhere and in any order. */
  List<Transfer> solve(List<Attempt> attempts);
}

package org.guideddr.sampler;

/**
 * A configuration to train on.
 *
 * @param configuration a value for each randomized parameter, in its own units
 * @param tag whatever the sampler needs to recognize this draw when it hears the outcome
 * @param episodes how many episodes to play on it
 */
public record Draw<T>(double[] configuration, T tag, int episodes) {
  public Draw {
    if (episodes < 1) {
      throw new IllegalArgumentException("a draw needs an episode, but has " + episodes);
    }
    configuration = configuration.clone();
  }

  /** One episode, for a sampler that needs no tag but the configuration. */
  public static Draw<double[]> of(double[] configuration) {
    return new Draw<>(configuration, configuration.clone(), 1);
  }
}

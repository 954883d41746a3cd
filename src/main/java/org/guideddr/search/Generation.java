package org.guideddr.search;

import java.util.Arrays;
import java.util.List;

/**
 * The record of one generation.
 *
 * @param number counted from 1
 * @param steps simulated in the source so far
 * @param targetEpisodes played in the target so far
 * @param scores of each candidate; NaN for one that failed
 * @param found the search's answer if it stopped here
 */
public record Generation(
    long number,
    long steps,
    long targetEpisodes,
    List<double[]> candidates,
    double[] scores,
    Phi found) {

  /** The scores of the candidates that did not fail. */
  public double[] finished() {
    return Arrays.stream(scores).filter(score -> !Double.isNaN(score)).toArray();
  }

  /** What the published code logs. It rises by selection alone. */
  public double best() {
    return Arrays.stream(finished()).max().orElse(Double.NaN);
  }
}

package org.guideddr.experiment;

import java.util.Map;
import java.util.Objects;
import org.guideddr.numeric.Statistics;
import org.guideddr.search.Arm;
import org.guideddr.search.Phi;

/**
 * A finished search. The distribution is in {@link RunFolder#distribution}.
 *
 * @param targetEpisodes how many steered the search; the fair score took more
 * @param bestScore the highest of any candidate, which owes much to luck
 * @param retrained the fair score: each arm's return in the target, on each fresh seed
 */
public record SearchResult(
    RunFolder folder,
    Phi found,
    long generations,
    long targetEpisodes,
    double bestScore,
    Map<Arm, double[]> retrained)
    implements Finished {

  /** An arm's mean return over the fresh seeds. */
  public double mean(Arm arm) {
    return Statistics.mean(Objects.requireNonNull(retrained.get(arm)));
  }
}

package org.guideddr.report;

import java.util.Arrays;
import org.guideddr.report.Verdict.Rule;

/**
 * A method's seeds against another's, or against a fixed value.
 *
 * @param above whether the claim is that the method's values are the greater
 * @param margin added to the other side, so that "no more than a little above" can be a claim
 * @param fixed whether the other side is one fixed value
 */
record Comparison(double[] own, double[] other, boolean fixed, boolean above, double margin) {
  /** The probability that a seed of the method lies on the claimed side of one of the other's. */
  Estimate probability() {
    return Estimate.between(
        own,
        shifted(),
        (a, b) -> (above ? new RankTest(a, b) : new RankTest(b, a)).probabilityGreater());
  }

  /** Two-sided and exact, so it keeps its level however few the seeds. */
  double p() {
    return fixed ? RankTest.signP(own, shifted()[0]) : new RankTest(own, shifted()).exactP();
  }

  int seeds() {
    return fixed ? own.length : Math.min(own.length, other.length);
  }

  Verdict verdict(Rule rule) {
    if (seeds() == 0) {
      return Verdict.INCONCLUSIVE;
    }
    return rule.judge(
        seeds(), p(), new RankTest(own, shifted()).probabilityGreater() > 0.5 == above);
  }

  private double[] shifted() {
    return Arrays.stream(other).map(value -> value + margin).toArray();
  }
}

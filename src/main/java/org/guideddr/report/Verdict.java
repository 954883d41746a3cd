package org.guideddr.report;

/** What the seeds say of a claim that one thing exceeds another. */
enum Verdict {
  REPRODUCED,
  CONTRADICTED,
  INCONCLUSIVE;

  /**
   * Fixed in the experiment file before any run.
   *
   * @param level how often a verdict either way may arise where there is no difference
   * @param leastSeeds with fewer on either side there is no verdict
   */
  record Rule(double level, int leastSeeds) {
    Verdict judge(int seeds, double p, boolean asClaimed) {
      if (seeds < leastSeeds || !(p <= level)) {
        return INCONCLUSIVE;
      }
      return asClaimed ? REPRODUCED : CONTRADICTED;
    }
  }
}

package org.guideddr.agent;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A learner's diagnostics, each averaged over the values added since the last reading. */
public final class Averages {
  private final List<String> names;
  private final double[] sums;
  private final long[] counts;

  public Averages(String... names) {
    this.names = List.of(names);
    sums = new double[names.length];
    counts = new long[names.length];
  }

  public void add(String name, double value) {
    int index = names.indexOf(name);
    sums[index] += value;
    counts[index]++;
  }

  /** Each average, or NaN where nothing was added. Starts them all afresh. */
  public Map<String, Double> drain() {
    Map<String, Double> averages = new TreeMap<>();
    for (int i = 0; i < sums.length; i++) {
      averages.put(names.get(i), sums[i] / (double) counts[i]);
    }
    Arrays.fill(sums, 0);
    Arrays.fill(counts, 0);
    return averages;
  }
}

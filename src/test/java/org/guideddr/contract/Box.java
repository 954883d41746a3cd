package org.guideddr.contract;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.env.Environment;
import org.guideddr.env.Parameter;
import org.guideddr.env.Range;
import org.guideddr.env.Simulator;

/** An environment that only lends a sampler its ranges, which differ in sign and in scale. */
record Box(int dimensions) implements Environment {
  /** With {@code flat}, every other range has no width. */
  static ConfigurationSpace space(int dimensions, boolean flat) {
    Map<String, Range> ranges = new TreeMap<>();
    for (int i = 0; i < dimensions; i++) {
      double low = i % 3 == 0 ? 8 : i % 3 == 1 ? -0.003 : -5000;
      ranges.put("p" + i, new Range(low, flat && i % 2 == 0 ? low : low + 1.5 * Math.abs(low)));
    }
    return new ConfigurationSpace(new Box(dimensions), Map.of(), ranges);
  }

  @Override
  public String name() {
    return "box";
  }

  @Override
  public String description() {
    return "The contract's ranges";
  }

  @Override
  public int observationSize() {
    return 2;
  }

  @Override
  public int actionSize() {
    return 1;
  }

  @Override
  public double actionBound() {
    return 1;
  }

  @Override
  public int horizon() {
    return 3;
  }

  @Override
  public double successThreshold() {
    return 0;
  }

  @Override
  public List<Parameter> parameters() {
    return IntStream.range(0, dimensions)
        .mapToObj(i -> new Parameter("p" + i, 0, new Range(-1e4, 1e4), ""))
        .toList();
  }

  @Override
  public Map<String, Range> defaultRanges() {
    return Map.of();
  }

  @Override
  public Simulator newSimulator() {
    throw new UnsupportedOperationException("the contract makes up its episodes");
  }
}

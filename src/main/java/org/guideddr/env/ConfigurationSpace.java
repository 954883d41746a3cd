package org.guideddr.env;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.guideddr.core.InvalidInputException;
import org.guideddr.core.Values;

/**
 * The thesis's Ξ: a box over the randomized parameters of an environment. A configuration ξ is a
 * point in it, in the parameters' own units and in the environment's order.
 */
public final class ConfigurationSpace {
  private final Environment environment;
  private final double[] base;
  private final List<Integer> randomized = new ArrayList<>();
  private final List<Range> ranges = new ArrayList<>();
  private final List<Optional<Normal>> normals = new ArrayList<>();

  /**
   * Checks the names and the values, and builds the space.
   *
   * @param values replace nominal values; for a randomized parameter, that moves the reference
   * @param ranges the parameters to randomize
   */
  public ConfigurationSpace(
      Environment environment, Map<String, Double> values, Map<String, Range> ranges) {
    this(environment, values, ranges, Map.of());
  }

  /** The same, where some parameters are normal about their reference, with these deviations. */
  public ConfigurationSpace(
      Environment environment,
      Map<String, Double> values,
      Map<String, Range> ranges,
      Map<String, Double> deviations) {
    this.environment = environment;
    List<Parameter> parameters = environment.parameters();
    base = parameters.stream().mapToDouble(Parameter::nominal).toArray();
    values.forEach((name, value) -> base[check(name, value)] = value);
    ranges.forEach((name, range) -> check(name, range.low(), range.high()));
    for (int i = 0; i < base.length; i++) {
      Range range = ranges.get(parameters.get(i).name());
      if (range != null) {
        randomized.add(i);
        this.ranges.add(range);
        double mean = range.clamp(base[i]);
        base[i] = mean;
        Optional<Double> deviation = Optional.ofNullable(deviations.get(parameters.get(i).name()));
        normals.add(deviation.map(width -> new Normal(mean, width, range)));
      }
    }
  }

  private int check(String name, double... values) {
    List<String> names = environment.parameters().stream().map(Parameter::name).toList();
    int index = names.indexOf(name);
    if (index < 0) {
      throw InvalidInputException.unknown(environment.name() + " parameter", name, names);
    }
    Range allowed = environment.parameters().get(index).allowed();
    for (double value : values) {
      Values.number(name, value, allowed.low(), allowed.high());
    }
    return index;
  }

  public Environment environment() {
    return environment;
  }

  /** N, the number of randomized parameters. */
  public int dimensions() {
    return ranges.size();
  }

  /** Refuses a space in which a sampler would have nothing to choose. */
  public void requireDimensions(String sampler) {
    if (dimensions() == 0) {
      throw new InvalidInputException(
          "the sampler " + sampler + " needs a parameter with a --range");
    }
  }

  public List<String> names() {
    return randomized.stream().map(i -> environment.parameters().get(i).name()).toList();
  }

  public Range range(int dimension) {
    return ranges.get(dimension);
  }

  /** The values that the environment allows, of which the range is a part. */
  public Range allowed(int dimension) {
    return environment.parameters().get(randomized.get(dimension)).allowed();
  }

  /** A parameter's distribution, unless it is even over its range. */
  public Optional<Normal> normal(int dimension) {
    return normals.get(dimension);
  }

  public boolean hasNormals() {
    return normals.stream().anyMatch(Optional::isPresent);
  }

  /** ξ_ref: the default configuration, clamped into the ranges. */
  public double[] reference() {
    return randomized.stream().mapToDouble(i -> base[i]).toArray();
  }

  /** The configuration at a point of the unit cube. Normal parameters go by their quantiles. */
  public double[] fromUnit(double[] point) {
    return IntStream.range(0, dimensions())
        .mapToDouble(i -> normal(i).map(n -> n.quantile(point[i])).orElse(range(i).at(point[i])))
        .toArray();
  }

  /** All of a simulator's parameters. Each call starts from the fixed values, so none compounds. */
  public double[] parameters(double[] configuration) {
    if (configuration.length != dimensions()) {
      throw new IllegalArgumentException(
          "a configuration has " + configuration.length + " values for " + names());
    }
    for (int i = 0; i < configuration.length; i++) {
      if (!range(i).contains(configuration[i])) {
        throw new IllegalArgumentException(
            names().get(i) + " = " + configuration[i] + " lies outside " + range(i));
      }
    }
    return parametersAnywhere(configuration);
  }

  /** The same, for scoring a policy at a configuration that it need not have been trained on. */
  public double[] parametersAnywhere(double[] configuration) {
    double[] parameters = base.clone();
    for (int i = 0; i < configuration.length; i++) {
      parameters[randomized.get(i)] = configuration[i];
    }
    return parameters;
  }
}

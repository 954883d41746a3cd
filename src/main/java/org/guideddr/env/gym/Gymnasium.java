package org.guideddr.env.gym;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.guideddr.env.Environment;
import org.guideddr.env.Parameter;
import org.guideddr.env.Range;
import org.guideddr.env.Simulator;

/** An environment of Gymnasium's, with those parameters that the user has named. */
public final class Gymnasium implements Environment {
  /** What the name of each begins with. */
  public static final String PREFIX = "gym:";

  /** One line for {@code gdr list}. */
  public static final String SUMMARY =
      "Any Gymnasium environment with continuous actions, in Python";

  private static final Map<Order, Description> DESCRIPTIONS = new ConcurrentHashMap<>();

  private final Order order;
  private final Description description;

  /**
   * Asks Python, once. The parameters are sorted, so the order of a user's options is no matter.
   */
  public Gymnasium(String name, Collection<String> parameters) {
    order = new Order(name.substring(PREFIX.length()), List.copyOf(new TreeSet<>(parameters)));
    description = DESCRIPTIONS.computeIfAbsent(order, Gymnasium::describe);
  }

  private static Description describe(Order order) {
    Worker worker = Pool.take(order);
    Pool.give(worker);
    return worker.description();
  }

  @Override
  public String name() {
    return order.name();
  }

  @Override
  public String description() {
    return SUMMARY;
  }

  @Override
  public int observationSize() {
    return description.observationSize();
  }

  @Override
  public int actionSize() {
    return description.actionSize();
  }

  @Override
  public double actionBound() {
    return description.actionBound();
  }

  @Override
  public List<Range> actionRanges() {
    return List.copyOf(description.actionRanges());
  }

  @Override
  public int horizon() {
    return description.horizon();
  }

  @Override
  public double successThreshold() {
    return description.successThreshold();
  }

  @Override
  public List<Parameter> parameters() {
    return List.copyOf(description.parameters());
  }

  @Override
  public Map<String, Range> defaultRanges() {
    return Map.of();
  }

  @Override
  public Simulator newSimulator() {
    return newSimulators(1).get(0);
  }

  @Override
  public List<Simulator> newSimulators(int count) {
    return new Batch(order, description, count).simulators();
  }
}

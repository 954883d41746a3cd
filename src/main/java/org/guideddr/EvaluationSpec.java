package org.guideddr;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.guideddr.agent.AdaptationSettings;
import org.guideddr.core.InvalidInputException;
import org.guideddr.core.Settings;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.env.Environment;
import org.guideddr.env.Environments;
import org.guideddr.training.Evaluation;
import org.guideddr.training.Grid;

/** Where and how to score a policy: at every combination of the given values. It is immutable. */
public record EvaluationSpec(
    String environment,
    List<Axis> axes,
    int episodes,
    long seed,
    boolean stochastic,
    Settings settings) {
  /** The values at which to try one parameter. */
  public record Axis(String name, double[] values) {}

  /** 100 episodes of the mean action, on seed 0, at the environment's nominal parameters. */
  public static EvaluationSpec on(String environment) {
    return new EvaluationSpec(environment, List.of(), 100, 0, false, Settings.empty());
  }

  public EvaluationSpec param(String name, double... values) {
    if (axes.stream().anyMatch(axis -> axis.name().equals(name))) {
      throw new InvalidInputException(name + " is given twice");
    }
    List<Axis> more =
        Stream.concat(axes.stream(), Stream.of(new Axis(name, values.clone()))).toList();
    return new EvaluationSpec(environment, more, episodes, seed, stochastic, settings);
  }

  /** The number of episodes at each combination. */
  public EvaluationSpec episodes(int episodes) {
    return new EvaluationSpec(environment, axes, episodes, seed, stochastic, settings);
  }

  public EvaluationSpec seed(long seed) {
    return new EvaluationSpec(environment, axes, episodes, seed, stochastic, settings);
  }

  /** Whether to sample actions, or take the mean action. */
  public EvaluationSpec stochastic(boolean stochastic) {
    return new EvaluationSpec(environment, axes, episodes, seed, stochastic, settings);
  }

  /** The environment's own settings, if it has any. */
  public EvaluationSpec set(Settings own) {
    return new EvaluationSpec(environment, axes, episodes, seed, stochastic, own);
  }

  Evaluation resolve() {
    Environment task =
        Environments.named(environment, axes.stream().map(Axis::name).toList())
            .configured(settings);
    // The adaptation's keys are only for the hint: they are given in the same way.
    settings.allowOnly(
        "setting",
        Stream.concat(task.sections().stream(), Stream.of(AdaptationSettings.SECTION))
            .flatMap(section -> section.complete(settings).values().keySet().stream())
            .toList());
    Evaluation.checkSize(
        axes.stream().mapToDouble(a -> a.values().length).reduce(episodes, (a, b) -> a * b));
    List<Evaluation.Case> cases = new ArrayList<>();
    for (double[] point : Grid.product(axes.stream().map(Axis::values).toList())) {
      Map<String, Double> values = new TreeMap<>();
      for (int i = 0; i < point.length; i++) {
        values.put(axes.get(i).name(), point[i]);
      }
      double[] parameters =
          new ConfigurationSpace(task, values, Map.of()).parameters(new double[0]);
      cases.add(new Evaluation.Case(point, parameters));
    }
    return new Evaluation(
        task, axes.stream().map(Axis::name).toList(), cases, episodes, seed, stochastic);
  }
}

package org.guideddr.training;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.guideddr.agent.Agent;
import org.guideddr.core.Workers;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.env.Episode;
import org.guideddr.numeric.RandomStream;
import org.guideddr.numeric.Statistics;
import org.guideddr.sampler.NoRandomization;
import org.guideddr.sampler.Sampler;

/** Trains one agent under one sampler, an iteration at a time, and keeps the count. */
public final class Trainer {
  private final Agent agent;
  private final Sampler<?> sampler;
  private final Sampler<?> reference;
  private final Loop loop;
  private final Budget budget;
  private final RandomStream random;
  private final boolean pretrains;
  private boolean pretraining;
  private long iterations;
  private long steps;

  // Alg. 1, lines 1-2: the space, its simulator, and an agent with a fresh policy.
  public Trainer(
      ConfigurationSpace space,
      Agent agent,
      Sampler<?> sampler,
      TrainingSettings settings,
      Budget budget,
      RandomStream random,
      Workers workers) {
    this.agent = agent;
    this.sampler = sampler;
    this.budget = budget;
    this.random = random;
    reference = new NoRandomization(space);
    Collector collector = new Collector(space, settings, workers);
    loop = new PlainLoop(agent, collector, space.environment().successThreshold());
    pretrains = sampler.needsPretraining(List.of());
    pretraining = pretrains;
  }

  /** The fraction of the budget that is spent. */
  public double progress() {
    return Math.min(1, budget.spent(iterations, steps));
  }

  // Alg. 1, lines 3, 13: repeat until the budget is spent.
  public boolean hasNext() {
    return progress() < 1;
  }

  /** Runs an iteration. */
  public Iteration next() {
    RandomStream chance = random.derive("iteration", iterations);
    Loop.Round round = loop.iterate(pretraining ? reference : sampler, chance, progress());
    iterations++;
    steps += round.steps();

    Map<String, Double> diagnostics = new LinkedHashMap<>(new TreeMap<>(agent.diagnostics()));
    if (pretrains) {
      diagnostics.put("pretraining", pretraining ? 1.0 : 0.0);
    }
    new TreeMap<>(sampler.diagnostics())
        .forEach((name, value) -> diagnostics.put("sampler." + name, value));
    List<Episode> episodes = round.episodes();
    pretraining = pretraining && sampler.needsPretraining(episodes);
    return new Iteration(
        iterations,
        steps,
        episodes.size(),
        Statistics.mean(episodes, Episode::totalReward),
        Statistics.mean(episodes, Episode::length),
        round.configurations(),
        diagnostics);
  }
}

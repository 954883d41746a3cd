package org.guideddr.training;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.guideddr.agent.Actor;
import org.guideddr.core.DivergedException;
import org.guideddr.env.Environment;
import org.guideddr.env.Episode;
import org.guideddr.env.Simulator;
import org.guideddr.numeric.RandomStream;

/** Plays several episodes in lockstep on one thread, so that one pass of a network serves all. */
final class Lanes {
  private record Lane(
      Simulator simulator, Episode episode, RandomStream noise, float[] observation) {}

  private final Environment environment;
  private final double actionNoise;
  private final List<Lane> busy = new ArrayList<>();
  private final List<Simulator> idle = new ArrayList<>();
  private final float[][] observations;
  private final RandomStream[] noise;
  private final float[][] actions;
  private final float[] applied;

  Lanes(Environment environment, int width, double actionNoise) {
    this.environment = environment;
    this.actionNoise = actionNoise;
    idle.addAll(Stream.generate(environment::newSimulator).limit(width).toList());
    observations = new float[width][];
    noise = new RandomStream[width];
    actions = new float[width][environment.actionSize()];
    applied = new float[environment.actionSize()];
  }

  /**
   * Steps every lane {@code ticks} times, or until all rollouts are over. A free lane takes the
   * next one. Episodes still under way go on in the next call.
   */
  void play(Iterator<Rollout> rollouts, long ticks, Actor actor, Consumer<Episode> afterStep) {
    for (long tick = 0; tick < ticks; tick++) {
      while (!idle.isEmpty() && rollouts.hasNext()) {
        start(rollouts.next(), idle.remove(idle.size() - 1));
      }
      if (busy.isEmpty()) {
        return;
      }
      for (int i = 0; i < busy.size(); i++) {
        observations[i] = busy.get(i).observation();
        noise[i] = busy.get(i).noise();
      }
      actor.act(busy.size(), observations, noise, actions);
      for (int i = 0; i < busy.size(); i++) {
        step(busy.get(i), actions[i]);
        afterStep.accept(busy.get(i).episode());
      }
      for (int i = busy.size() - 1; i >= 0; i--) {
        if (busy.get(i).episode().finished()) {
          idle.add(busy.remove(i).simulator());
        }
      }
    }
  }

  /** Plays one rollout alone, and shows it at its start and after each step. */
  void watch(Rollout rollout, Actor actor, BiConsumer<Simulator, Episode> viewer) {
    Simulator simulator = idle.remove(0);
    start(rollout, simulator);
    viewer.accept(simulator, rollout.episode());
    play(Collections.emptyIterator(), Long.MAX_VALUE, actor, e -> viewer.accept(simulator, e));
  }

  private void start(Rollout rollout, Simulator simulator) {
    float[] observation = new float[environment.observationSize()];
    // Alg. 1, line 8; Alg. 2, line 9; Alg. 3, line 14; Alg. 4, lines 9, 16; Alg. 5, line 14; Alg.
    // 6, lines 8, 15: the simulator becomes the environment instance of this configuration.
    simulator.reset(rollout.parameters(), rollout.chance().derive("simulator"), observation);
    rollout.episode().begin(observation);
    busy.add(
        new Lane(simulator, rollout.episode(), rollout.chance().derive("actions"), observation));
  }

  private void step(Lane lane, float[] action) {
    for (int a = 0; a < action.length; a++) {
      if (!Float.isFinite(action[a])) {
        throw new DivergedException("the policy chose an action that is not finite");
      }
      double value = action[a] + (actionNoise > 0 ? actionNoise * lane.noise().nextGaussian() : 0);
      applied[a] = (float) (environment.actionBound() * Math.max(-1, Math.min(1, value)));
    }
    double reward = lane.simulator().step(applied, lane.observation());
    if (!Double.isFinite(reward)) {
      throw new DivergedException(environment.name() + " gave a reward that is not finite");
    }
    Episode episode = lane.episode();
    episode.add(action, reward, lane.observation());
    if (lane.simulator().terminated() || episode.length() == environment.horizon()) {
      episode.finish(lane.simulator().terminated());
    }
  }
}

package org.guideddr.training;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.guideddr.core.State;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.env.Environment;
import org.guideddr.env.Episode;
import org.guideddr.env.Range;
import org.guideddr.numeric.RandomStream;
import org.guideddr.numeric.Statistics;
import org.guideddr.sampler.Draw;
import org.guideddr.sampler.Outcome;
import org.guideddr.sampler.Sampler;

/**
 * The thesis's policy test: a sampler with no agent. Each episode is one made-up step, whose return
 * falls short of the reference's by 100 at a peak, and by less further away. For the simulated
 * learner, it falls short by what is still to be learned there.
 */
final class PeakLoop implements Loop {
  private static final double GAP_AT_PEAK = 100;
  private static final double NEAR = 0.1;

  private final ConfigurationSpace space;
  private final PeakSettings settings;
  private final int episodes;
  private final double threshold;
  private final SimulatedLearner learner = new SimulatedLearner();
  private final boolean learning;

  PeakLoop(ConfigurationSpace space, PeakSettings settings, int episodes, double threshold) {
    space.requireDimensions("of a policy test");
    this.space = space;
    this.settings = settings;
    this.episodes = episodes;
    this.threshold = threshold;
    learning = settings.kind() == PeakSettings.Kind.LEARNER;
  }

  @Override
  public Round iterate(Sampler<?> sampler, RandomStream random, double progress) {
    return iterate(sampler, random, settings.peaks(progress));
  }

  private <T> Round iterate(Sampler<T> sampler, RandomStream random, double[] peaks) {
    List<Draw<T>> draws = sampler.proposeIteration(episodes, random.derive("sampler"));
    Map<Episode, double[]> played = new LinkedHashMap<>();
    for (Draw<T> draw : draws) {
      double[] at = draw.configuration();
      // This refuses a draw outside the ranges, as training would.
      space.parameters(at);
      double shortfall =
          learning ? 1 - learner.skill(position(at)) : settings.reward(distance(at, peaks));
      // A critic is most wrong where the return is about to change.
      List<Episode> own =
          returning(shortfall, learning ? learner.gain(position(at)) : shortfall, draw.episodes());
      sampler.observe(
          draw,
          new Outcome(
              own, returning(0, 0, sampler.needsReference() ? draw.episodes() : 0), threshold));
      own.forEach(episode -> played.put(episode, at));
    }
    List<Episode> all = List.copyOf(played.keySet());
    Set<Episode> kept = new HashSet<>(sampler.select(all));
    List<double[]> trained = all.stream().filter(kept::contains).map(played::get).toList();
    trained.forEach(at -> learner.train(position(at)));
    sampler.endIteration(random.derive("sampler update"));

    List<double[]> drawn = draws.stream().map(Draw::configuration).toList();
    Map<String, Double> shares =
        Map.of(
            "near_peak", shareNear(drawn, peaks),
            "near_lesser_peak",
                Arrays.stream(peaks).map(peak -> shareNear(drawn, peak)).min().orElseThrow(),
            "trained_near_peak", shareNear(trained, peaks),
            "success_rate",
                (double) new Outcome(all, List.of(), threshold).successes() / all.size(),
            "skill", learning ? learner.meanSkill() : Double.NaN);
    return new Round(drawn, all, all.size(), shares);
  }

  private double shareNear(List<double[]> configurations, double... peaks) {
    return Statistics.mean(
        configurations,
        at -> distance(at, peaks) <= (learning ? SimulatedLearner.BAND : NEAR) ? 1 : 0);
  }

  /** To the nearest peak: the largest gap in any parameter, as a share of its range. */
  private double distance(double[] configuration, double[] peaks) {
    double nearest = Double.POSITIVE_INFINITY;
    for (double peak : peaks) {
      double distance = 0;
      for (int i = 0; i < (learning ? 1 : configuration.length); i++) {
        Range range = space.range(i);
        if (range.width() > 0) {
          distance =
              Math.max(distance, Math.abs(configuration[i] - range.at(peak)) / range.width());
        }
      }
      nearest = Math.min(nearest, distance);
    }
    return nearest;
  }

  private double position(double[] configuration) {
    Range range = space.range(0);
    return range.width() > 0 ? (configuration[0] - range.low()) / range.width() : 0.5;
  }

  /** An episode succeeds if it falls short by no more than a half. */
  private List<Episode> returning(double shortfall, double advantage, int count) {
    Environment environment = space.environment();
    List<Episode> made = new ArrayList<>();
    while (made.size() < count) {
      Episode episode = new Episode(environment.observationSize(), environment.actionSize());
      episode.add(
          new float[environment.actionSize()],
          threshold + GAP_AT_PEAK * (0.5 - shortfall),
          new float[environment.observationSize()]);
      episode.advantages()[0] = advantage;
      episode.finish(true);
      made.add(episode);
    }
    return made;
  }

  @Override
  public void persist(State state) {
    learner.persist(state);
  }
}

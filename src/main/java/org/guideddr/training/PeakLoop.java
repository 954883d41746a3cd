package org.guideddr.training;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.env.Environment;
import org.guideddr.env.Episode;
import org.guideddr.env.Range;
import org.guideddr.numeric.RandomStream;
import org.guideddr.sampler.Draw;
import org.guideddr.sampler.Outcome;
import org.guideddr.sampler.Sampler;

/**
 * The thesis's policy test: a sampler with no agent. Each episode is one made-up step, whose return
 * falls short of the reference's by 100 at a peak, and by less further away.
 */
final class PeakLoop implements Loop {
  private static final double GAP_AT_PEAK = 100;
  private static final double NEAR = 0.1;

  private final ConfigurationSpace space;
  private final PeakSettings settings;
  private final int episodes;
  private final double threshold;

  PeakLoop(ConfigurationSpace space, PeakSettings settings, int episodes, double threshold) {
    this.space = space;
    this.settings = settings;
    this.episodes = episodes;
    this.threshold = threshold;
  }

  @Override
  public Round iterate(Sampler<?> sampler, RandomStream random, double progress) {
    return iterate(sampler, random, settings.peaks(progress));
  }

  private <T> Round iterate(Sampler<T> sampler, RandomStream random, double[] peaks) {
    List<Draw<T>> draws = sampler.proposeIteration(episodes, random.derive("sampler"));
    List<Episode> played = new ArrayList<>();
    double[] near = new double[peaks.length];
    int nearAny = 0;
    for (Draw<T> draw : draws) {
      double nearest = Double.POSITIVE_INFINITY;
      for (int p = 0; p < peaks.length; p++) {
        double distance = distance(draw.configuration(), peaks[p]);
        near[p] += distance <= NEAR ? 1 : 0;
        nearest = Math.min(nearest, distance);
      }
      nearAny += nearest <= NEAR ? 1 : 0;
      List<Episode> own =
          returning(threshold + GAP_AT_PEAK * (0.5 - settings.reward(nearest)), draw.episodes());
      int twins = sampler.needsReference() ? draw.episodes() : 0;
      sampler.observe(
          draw, new Outcome(own, returning(threshold + GAP_AT_PEAK / 2, twins), threshold));
      played.addAll(own);
    }
    sampler.endIteration(random.derive("sampler update"));
    Map<String, Double> shares =
        Map.of(
            "near_peak", (double) nearAny / draws.size(),
            "near_lesser_peak", Arrays.stream(near).min().orElseThrow() / draws.size());
    return new Round(
        draws.stream().map(Draw::configuration).toList(), played, played.size(), shares);
  }

  /** The largest gap in any parameter, as a share of its range. */
  private double distance(double[] configuration, double peak) {
    double distance = 0;
    for (int i = 0; i < configuration.length; i++) {
      Range range = space.range(i);
      if (range.width() > 0) {
        distance = Math.max(distance, Math.abs(configuration[i] - range.at(peak)) / range.width());
      }
    }
    return distance;
  }

  private List<Episode> returning(double total, int count) {
    Environment environment = space.environment();
    Episode episode = new Episode(environment.observationSize(), environment.actionSize());
    episode.add(
        new float[environment.actionSize()], total, new float[environment.observationSize()]);
    episode.finish(true);
    return Collections.nCopies(count, episode);
  }
}

package org.guideddr.training;

import java.util.List;
import java.util.stream.IntStream;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.env.Episode;
import org.guideddr.numeric.RandomStream;
import org.guideddr.sampler.Draw;
import org.guideddr.sampler.Outcome;
import org.guideddr.sampler.Sampler;

/**
 * A draw on its way from a sampler, through its episodes, and back.
 *
 * @param reference a twin of each rollout in the reference environment, if the sampler wants them
 */
record Trial<T>(Sampler<T> sampler, Draw<T> draw, List<Rollout> rollouts, List<Rollout> reference) {
  /** Plans a draw's episodes. */
  static <T> Trial<T> of(
      Sampler<T> sampler, Draw<T> draw, ConfigurationSpace space, RandomStream chance) {
    List<Rollout> rollouts = plan(space, draw.configuration(), draw.episodes(), chance);
    int twins = sampler.needsReference() ? draw.episodes() : 0;
    return new Trial<>(sampler, draw, rollouts, plan(space, space.reference(), twins, chance));
  }

  static List<Rollout> plan(
      ConfigurationSpace space, double[] configuration, int count, RandomStream chance) {
    double[] parameters = space.parameters(configuration);
    return IntStream.range(0, count)
        .mapToObj(i -> new Rollout(space.environment(), parameters, chance.derive("episode", i)))
        .toList();
  }

  List<Episode> episodes() {
    return rollouts.stream().map(Rollout::episode).toList();
  }

  List<Episode> referenceEpisodes() {
    return reference.stream().map(Rollout::episode).toList();
  }

  boolean finished() {
    return episodes().stream().allMatch(Episode::finished);
  }

  /** Tells the sampler how it went. */
  void report(double threshold) {
    sampler.observe(draw, new Outcome(episodes(), referenceEpisodes(), threshold));
  }
}

package org.guideddr.contract;

import static org.guideddr.contract.Promise.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.guideddr.core.Section;
import org.guideddr.core.Settings;
import org.guideddr.core.Workers;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.env.Episode;
import org.guideddr.numeric.RandomStream;
import org.guideddr.sampler.Draw;
import org.guideddr.sampler.Outcome;
import org.guideddr.sampler.Sampler;
import org.guideddr.sampler.SamplerProvider;

/** Calls a sampler as training does, with made-up episodes, and checks all that it answers. */
final class Session {
  private static final int EPISODES = 32;

  final Sampler<?> sampler;
  private final ConfigurationSpace space;
  private final long seed;
  private final ToDoubleFunction<RandomStream> returns;

  Session(
      SamplerProvider provider,
      Settings given,
      ConfigurationSpace space,
      long seed,
      ToDoubleFunction<RandomStream> returns) {
    Settings settings = provider.defaults().with(given);
    Settings complete = Settings.empty();
    for (Section<?> section : provider.sections()) {
      complete = complete.with(section.complete(settings));
    }
    given.allowOnly("setting", complete.values().keySet());
    RandomStream random = RandomStream.of(seed).derive("sampler");
    sampler =
        provider.create(new SamplerProvider.Context(space, complete, 0, random, Workers.serial()));
    this.space = space;
    this.seed = seed;
    this.returns = returns;
  }

  /** Runs some iterations, and returns a line for each, with its draws and diagnostics. */
  List<String> run(int from, int to) {
    List<String> lines = new ArrayList<>();
    Set<Set<String>> columns = new HashSet<>();
    for (int i = from; i < to; i++) {
      String draws = iterate(sampler, RandomStream.of(seed).derive("iteration", i));
      Map<String, Double> diagnostics = new TreeMap<>(sampler.diagnostics());
      columns.add(diagnostics.keySet());
      check(columns.size() == 1, "its diagnostics change their names: " + columns);
      lines.add(draws + diagnostics);
    }
    return lines;
  }

  private <T> String iterate(Sampler<T> own, RandomStream random) {
    List<Draw<T>> draws = own.proposeIteration(EPISODES, random.derive("sampler"));
    check(!draws.isEmpty(), "it proposes no draws");
    List<Episode> played = new ArrayList<>();
    StringBuilder line = new StringBuilder();
    for (Draw<T> draw : draws) {
      double[] at = draw.configuration();
      check(
          at.length == space.dimensions(),
          "it draws " + at.length + " values for " + space.dimensions() + " parameters");
      for (int i = 0; i < at.length; i++) {
        check(
            space.range(i).contains(at[i]),
            "it draws " + at[i] + " from the range " + space.range(i));
      }
      List<Episode> episodes = episodes(draw.episodes(), random);
      own.observe(
          draw,
          new Outcome(episodes, episodes(own.needsReference() ? draw.episodes() : 0, random), 0));
      played.addAll(episodes);
      line.append(Arrays.toString(at));
    }
    List<Episode> kept = own.select(List.copyOf(played));
    check(played.containsAll(kept), "it selects an episode that it was not given");
    own.endIteration(random.derive("sampler update"));
    return line.append(kept.stream().map(played::indexOf).toList()).toString();
  }

  private List<Episode> episodes(int count, RandomStream random) {
    List<Episode> episodes = new ArrayList<>();
    while (episodes.size() < count) {
      Episode episode = new Episode(2, 1);
      double total = returns.applyAsDouble(random);
      episode.add(new float[] {random.nextFloat()}, total, new float[] {random.nextFloat(), 1});
      episode.advantages()[0] = total;
      episode.finish(true);
      episodes.add(episode);
    }
    return episodes;
  }
}

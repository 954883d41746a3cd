package org.guideddr.experiment;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.guideddr.core.Values;
import org.guideddr.core.Workers;
import org.guideddr.numeric.RandomStream;
import org.guideddr.numeric.Statistics;
import org.guideddr.search.Arm;
import org.guideddr.search.BilevelSearch;
import org.guideddr.search.CemSettings;
import org.guideddr.search.Generation;
import org.guideddr.search.InnerProblem.Attempt;
import org.guideddr.search.InnerProblem.Transfer;
import org.guideddr.search.SearchSettings;

/** Searches for a distribution a generation at a time, and then takes the fair score. */
final class SearchJob implements Job<SearchResult> {
  private final RunConfig config;
  private final Workers workers;
  private final SearchSettings settings;
  private final CemSettings outer;
  private final BilevelSearch search;

  SearchJob(RunConfig config, Workers workers) {
    this.config = config;
    this.workers = workers;
    settings = SearchSettings.SECTION.read(config.settings());
    outer = CemSettings.SECTION.read(config.settings());
    search =
        new BilevelSearch(
            settings, outer, config.space(), RandomStream.of(config.seed()).derive("search"));
    // Settings that no candidate could train on are refused before any starts.

    new Training(new TransferTask(config, new Attempt(search.found(), 0, true)).inner(), workers);
  }

  @Override
  public RunConfig config() {
    return config;
  }

  @Override
  public boolean hasNext() {
    return search.hasNext();
  }

  @Override
  public double progress() {
    double retraining = (double) Arm.values().length * settings.retrainings() / outer.candidates();
    return search.generations() / (settings.generations() + retraining);
  }

  @Override
  public String next(Logs logs) throws IOException {
    Generation generation = search.next(this::solve);
    List<String> columns =
        Stream.of(".mean", ".deviation")
            .flatMap(part -> config.space().names().stream().map(name -> name + part))
            .toList();
    double[] finished = generation.finished();
    logs.to(
            logs.folder().curve(),
            "iteration",
            "steps",
            "target_episodes",
            "mean_return",
            "best_return",
            "failed",
            columns)
        .row(
            generation.number(),
            generation.steps(),
            generation.targetEpisodes(),
            Statistics.mean(finished),
            generation.best(),
            outer.candidates() - finished.length,
            generation.found().values());
    CsvWriter candidates = logs.to(logs.folder().candidates(), "iteration", "return", columns);
    for (int k = 0; k < outer.candidates(); k++) {
      candidates.row(generation.number(), generation.scores()[k], generation.candidates().get(k));
    }
    return "best " + Math.round(generation.best());
  }

  @Override
  public SearchResult finish(RunFolder folder) throws IOException {
    Map<Arm, double[]> retrained = search.retrain(this::solve);
    folder.writeTable(
        folder.retraining(),
        csv -> {
          csv.row("retraining", retrained.keySet().stream().map(Values::label).toList());
          for (int i = 0; i < settings.retrainings(); i++) {
            int row = i;
            csv.row(i, retrained.values().stream().map(returns -> returns[row]).toList());
          }
        });
    String text = DistributionFile.text(config.space(), search.found());
    folder.writeWhole(folder.distribution(), text.getBytes(StandardCharsets.UTF_8));
    return new SearchResult(
        folder,
        search.found(),
        search.generations(),
        search.targetEpisodes(),
        search.bestScore(),
        retrained);
  }

  private List<Transfer> solve(List<Attempt> attempts) {
    return workers.map(attempts, attempt -> new TransferTask(config, attempt).call());
  }
}

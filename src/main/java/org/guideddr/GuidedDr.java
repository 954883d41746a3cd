package org.guideddr;

import java.nio.file.Path;
import java.util.List;
import org.guideddr.agent.Policy;
import org.guideddr.core.InvalidInputException;
import org.guideddr.core.Progress;
import org.guideddr.core.Values;
import org.guideddr.core.Workers;
import org.guideddr.env.Episode;
import org.guideddr.experiment.Experiment;
import org.guideddr.experiment.Run;
import org.guideddr.experiment.RunConfig;
import org.guideddr.experiment.RunFolder;
import org.guideddr.experiment.RunResult;
import org.guideddr.experiment.RunSpec;
import org.guideddr.experiment.Schedule;
import org.guideddr.experiment.SearchResult;
import org.guideddr.report.Report;
import org.guideddr.report.replay.Replay;
import org.guideddr.training.AdaptingEvaluation;
import org.guideddr.training.Scores;

/**
 * All that the command line does. Bad input throws {@link InvalidInputException} before anything is
 * written. The number of threads never changes a result.
 */
public record GuidedDr(int threads, Progress progress) {
  /** Uses every core, and reports no progress. */
  public GuidedDr() {
    this(Runtime.getRuntime().availableProcessors(), Progress.silent());
  }

  public GuidedDr withThreads(int threads) {
    return new GuidedDr(threads, progress);
  }

  public GuidedDr withProgress(Progress progress) {
    return new GuidedDr(threads, progress);
  }

  /** Trains one policy, and leaves the run's files in {@code out}. */
  public RunResult train(RunSpec spec, Path out) {
    try (Workers workers = new Workers(threads)) {
      return new Run(new RunFolder(out), workers, progress).train(new RunConfig(spec.settings()));
    }
  }

  /** Searches for the randomization that transfers best to the spec's target. */
  public SearchResult search(RunSpec spec, Path out) {
    try (Workers workers = new Workers(threads)) {
      return new Run(new RunFolder(out), workers, progress).search(new RunConfig(spec.settings()));
    }
  }

  /** Scores a policy. */
  public Scores evaluate(Policy policy, EvaluationSpec spec) {
    try (Workers workers = new Workers(threads)) {
      return spec.resolve().score(policy, workers, progress);
    }
  }

  /** Draws the episode that {@link #evaluate} scores first as a new GIF, and returns it. */
  public Episode replay(Policy policy, EvaluationSpec spec, Path out) {
    return Replay.write(policy, spec.resolve(), out);
  }

  /** Scores a policy after each of 0 to {@code steps} steps of adapting to each configuration. */
  public List<Scores> adapt(Policy policy, EvaluationSpec spec, int steps) {
    Values.number("the number of adaptation steps", steps, 0, AdaptingEvaluation.LIMIT);
    try (Workers workers = new Workers(threads)) {
      return new AdaptingEvaluation(spec.resolve(), 0, steps).score(policy, workers, progress);
    }
  }

  /** Trains the experiments afresh under {@code out}, and then reports on it. */
  public List<Path> reproduce(List<Experiment> experiments, Path out) {
    Report.checkNothingIsInTheWay(out);
    try (Workers workers = new Workers(threads)) {
      new Schedule(experiments, out).run(workers, progress);
    }
    return report(out);
  }

  /** Compares the finished runs under a folder, and returns the figures and pages that it wrote. */
  public List<Path> report(Path folder) {
    return Report.write(folder);
  }
}

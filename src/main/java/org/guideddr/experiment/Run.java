package org.guideddr.experiment;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.guideddr.core.Progress;
import org.guideddr.core.Workers;

/** Takes a job from its settings to its finished folder. */
public record Run(RunFolder folder, Workers workers, Progress progress) {
  /** Trains one policy. */
  public RunResult train(RunConfig config) {
    config.require(RunConfig.Kind.TRAINING);
    return execute(new TrainingJob(config, workers));
  }

  /** Searches for a distribution. */
  public SearchResult search(RunConfig config) {
    config.require(RunConfig.Kind.SEARCH);
    return execute(new SearchJob(config, workers));
  }

  <R> R execute(Job<R> job) {
    try {
      folder.claim(job.config().toToml());
      try (Logs logs = new Logs(folder)) {
        while (job.hasNext()) {
          String note = job.next(logs);
          logs.flush();
          progress.update(job.progress(), note);
        }
      }
      return job.finish(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

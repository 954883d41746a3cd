package org.guideddr.experiment;

import java.io.IOException;
import org.guideddr.core.Workers;

/**
 * What a run's folder records: work that goes a step at a time, and adds rows to its logs.
 *
 * @param <R> what it comes to
 */
interface Job<R> {
  /** The job that these settings describe. Building it checks all that can be checked. */
  static Job<?> of(RunConfig config, Workers workers) {
    return switch (config.kind()) {
      case TRAINING -> new TrainingJob(config, workers);
      case POLICY_TEST -> new PeakJob(config);
      case SEARCH -> new SearchJob(config, workers);
    };
  }

  RunConfig config();

  boolean hasNext();

  /** Takes a step, and returns a few words for the progress bar. */
  String next(Logs logs) throws IOException;

  /** The fraction that is done. */
  double progress();

  /** Writes the files that follow the last step. */
  R finish(RunFolder folder) throws IOException;
}

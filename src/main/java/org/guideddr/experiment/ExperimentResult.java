package org.guideddr.experiment;

import java.nio.file.Path;
import java.util.List;

/**
 * How far some experiments have come.
 *
 * @param runs of all shards
 * @param failures a line for each run that this call tried, and that failed
 * @param outstanding how many are left to other shards or processes
 * @param report the figures and pages, if they were written
 */
public record ExperimentResult(int runs, List<String> failures, int outstanding, List<Path> report)
    implements Finished {
  public ExperimentResult withReport(List<Path> written) {
    return new ExperimentResult(runs, failures, outstanding, written);
  }
}

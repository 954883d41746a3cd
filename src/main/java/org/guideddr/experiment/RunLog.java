package org.guideddr.experiment;

import java.io.IOException;
import java.util.List;
import org.guideddr.training.Iteration;

/** Writes {@code curve.csv} and {@code samples.csv} as a run goes. */
final class RunLog implements AutoCloseable {
  private final CsvWriter curve;
  private final CsvWriter samples;
  private List<String> diagnostics = List.of();

  RunLog(RunFolder folder, List<String> parameters) throws IOException {
    curve = CsvWriter.create(folder.curve());
    samples = CsvWriter.create(folder.samples());
    samples.row("iteration", parameters);
  }

  void add(Iteration iteration) throws IOException {
    List<String> names = List.copyOf(iteration.diagnostics().keySet());
    if (iteration.number() == 1) {
      diagnostics = names;
      curve.row("iteration", "steps", "episodes", "mean_return", "mean_length", names);
    } else if (!names.equals(diagnostics)) {
      throw new IllegalStateException(
          "the diagnostics changed from " + diagnostics + " to " + names);
    }
    curve.row(
        iteration.number(),
        iteration.steps(),
        iteration.episodes(),
        iteration.meanReturn(),
        iteration.meanLength(),
        iteration.diagnostics().values());
    iteration.configurations().forEach(values -> samples.row(iteration.number(), values));
    curve.flush();
    samples.flush();
  }

  @Override
  public void close() throws IOException {
    try (samples) {
      curve.close();
    }
  }
}

package org.guideddr.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.Function;
import org.guideddr.GuidedDr;
import org.guideddr.experiment.CsvWriter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What every command that computes shares: its threads, its streams and its progress bar. */
final class Machine {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command = CommandSpec.create();

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads to use; results do not depend on it. Default: all cores.")
  int threads = new GuidedDr().threads();

  <R> R compute(Function<GuidedDr, R> job) {
    try (ProgressDisplay display = new ProgressDisplay(command.name(), err())) {
      return job.apply(new GuidedDr(threads, display));
    }
  }

  /** Prints a table of one row. */
  void printRow(List<Object> header, Object... cells) {
    CsvWriter csv = new CsvWriter(out());
    csv.row(header);
    csv.row(cells);
    csv.flush();
  }

  PrintWriter out() {
    return command.commandLine().getOut();
  }

  PrintWriter err() {
    return command.commandLine().getErr();
  }
}

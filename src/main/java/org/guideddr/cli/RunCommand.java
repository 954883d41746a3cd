package org.guideddr.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    sortOptions = false,
    description = "Do an experiment's runs that are not yet finished, and report on it.")
final class RunCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "EXPERIMENT.toml",
      description = "An experiment's file, or a run's config.toml.")
  Path file = Path.of("");

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "Gets the runs and the report.")
  Path out = Path.of("");

  @Mixin Cluster cluster = new Cluster();
  @Mixin Machine machine = new Machine();

  @Override
  public Integer call() {
    return machine.finish(gdr -> cluster.apply(gdr).run(file, out));
  }
}

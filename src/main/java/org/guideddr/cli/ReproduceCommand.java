package org.guideddr.cli;

import java.nio.file.Path;
import java.util.List;
import org.guideddr.core.Values;
import org.guideddr.experiment.Experiment;
import org.guideddr.experiment.Scale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "reproduce",
    sortOptions = false,
    description = "Train the built-in experiments afresh, and draw their figures.")
final class ReproduceCommand implements Runnable {
  @Option(
      names = "--scale",
      paramLabel = "SCALE",
      description = "quick (minutes), full or thesis (hours). Default: quick.")
  String scale = "quick";

  @Option(names = "--only", paramLabel = "NAME", description = "One experiment; see 'gdr list'.")
  @Nullable String only;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "Gets a folder per experiment.")
  Path out = Path.of("");

  @Mixin Machine machine = new Machine();

  @Override
  public void run() {
    Scale size = Values.choice("scale", scale, Scale.values());
    List<Experiment> experiments =
        only == null ? Experiment.builtIn(size) : List.of(Experiment.builtIn(only, size));
    machine.compute(gdr -> gdr.reproduce(experiments, out)).forEach(machine.out()::println);
  }
}

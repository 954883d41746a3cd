package org.guideddr.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "resume",
    sortOptions = false,
    description = "Continue a run, a search or an experiment from its last checkpoint.")
final class ResumeCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DIR", description = "What was given as --out.")
  Path folder = Path.of("");

  @Mixin Cluster cluster = new Cluster();
  @Mixin Machine machine = new Machine();

  @Override
  public Integer call() {
    return machine.finish(gdr -> cluster.apply(gdr).resume(folder));
  }
}

package org.guideddr.cli;

import java.util.concurrent.Callable;
import org.guideddr.experiment.RunSpec;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "train",
    sortOptions = false,
    description = "Train one policy, and print its return over the configuration space.")
final class TrainCommand implements Callable<Integer> {
  @Mixin RunOptions run = new RunOptions();
  @Mixin Machine machine = new Machine();

  @Option(
      names = "--env",
      required = true,
      paramLabel = "E",
      order = 1,
      description = "The environment; see 'gdr list'.")
  void env(String name) {
    run.assign("env", name);
  }

  @Option(
      names = "--sampler",
      paramLabel = "S",
      order = 2,
      description = "What picks the configurations. Default: uniform.")
  void sampler(String name) {
    run.assign("sampler", name);
  }

  @Option(names = "--maml", order = 3, description = "Train the policy to do well after adapting.")
  void maml(boolean on) {
    run.assign("maml", on);
  }

  @Override
  public Integer call() {
    RunSpec spec = run.spec();
    return machine.finish(gdr -> gdr.train(spec, run.out));
  }
}

package org.guideddr.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.guideddr.core.Settings;
import org.guideddr.experiment.CsvWriter;
import org.guideddr.experiment.RunResult;
import org.guideddr.experiment.RunSpec;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "train",
    sortOptions = false,
    description = "Train one policy, and print its return over the configuration space.")
final class TrainCommand implements Callable<Integer> {
  private final List<String> assignments = new ArrayList<>();

  @Option(
      names = "--env",
      required = true,
      paramLabel = "E",
      order = 1,
      description = "The environment; see 'gdr list'.")
  void env(String name) {
    assignments.add("env=" + name);
  }

  @Option(
      names = "--sampler",
      paramLabel = "S",
      order = 2,
      description = "What picks the configurations. Default: uniform.")
  void sampler(String name) {
    assignments.add("sampler=" + name);
  }

  @Option(
      names = "--agent",
      paramLabel = "A",
      order = 3,
      description = "What learns the policy. Default: ppo.")
  void agent(String name) {
    assignments.add("agent=" + name);
  }

  @Option(names = "--maml", order = 4, description = "Train the policy to do well after adapting.")
  void maml(boolean on) {
    assignments.add("maml=" + on);
  }

  @Option(
      names = "--param",
      paramLabel = "NAME=V",
      order = 5,
      description = "Fix a parameter of the environment.")
  List<String> params = new ArrayList<>();

  @Option(
      names = "--range",
      paramLabel = "NAME=LOW:HIGH",
      order = 6,
      description = "Randomize a parameter. Without any, the environment's default ranges apply.")
  List<String> ranges = new ArrayList<>();

  @Option(
      names = "--steps",
      paramLabel = "N",
      order = 7,
      description = "Stop after the iteration that reaches N simulated steps.")
  void steps(String count) {
    assignments.add("steps=" + count);
  }

  @Option(
      names = "--iterations",
      paramLabel = "N",
      order = 8,
      description = "Stop after N iterations instead.")
  void iterations(String count) {
    assignments.add("iterations=" + count);
  }

  @Option(names = "--seed", paramLabel = "N", order = 9, description = "Default: 1.")
  void seed(String seed) {
    assignments.add("seed=" + seed);
  }

  @Option(names = "--preset", paramLabel = "P", order = 10, description = "default, thesis or sb3.")
  void preset(String name) {
    assignments.add("preset=" + name);
  }

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      order = 11,
      description = "Change any setting that config.toml shows.")
  List<String> settings = new ArrayList<>();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      order = 12,
      description = "The run's folder. It must not hold a run.")
  Path out = Path.of("");

  @Mixin Machine machine = new Machine();

  @Override
  public Integer call() throws IOException {
    assignments.addAll(settings);
    params.stream().map(each -> "param." + each).forEach(assignments::add);
    ranges.stream().map(each -> "range." + each).forEach(assignments::add);
    RunSpec spec = new RunSpec(Settings.parse(assignments.toArray(String[]::new)));
    RunResult result = machine.compute(gdr -> gdr.train(spec, out));
    if (result.onlyPretrained()) {
      machine
          .err()
          .println("gdr: pretraining never reached its threshold, so the sampler never took over");
    }
    CsvWriter csv = new CsvWriter(machine.out());
    csv.row("iterations", "steps", "mean_return", "worst_return");
    csv.row(result.iterations(), result.steps(), result.scores().mean(), result.scores().worst());
    csv.flush();
    return 0;
  }
}

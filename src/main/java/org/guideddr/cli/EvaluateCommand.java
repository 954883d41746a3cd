package org.guideddr.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.guideddr.EvaluationSpec;
import org.guideddr.agent.Policy;
import org.guideddr.core.InvalidInputException;
import org.guideddr.core.Settings;
import org.guideddr.core.Values;
import org.guideddr.experiment.CsvWriter;
import org.guideddr.experiment.PolicyFile;
import org.guideddr.experiment.RunFolder;
import org.guideddr.experiment.ScoresCsv;
import org.guideddr.training.Evaluation;
import org.guideddr.training.Scores;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "evaluate",
    sortOptions = false,
    description = "Score a policy, and print a CSV row per episode.")
final class EvaluateCommand implements Callable<Integer> {
  @Parameters(paramLabel = "POLICY", description = "A policy file, or a run's folder.")
  Path file = Path.of("");

  @Option(
      names = "--env",
      required = true,
      paramLabel = "E",
      description = "The environment; see 'gdr list'.")
  String environment = "";

  @Option(
      names = "--param",
      paramLabel = "NAME=V[,V...]",
      description = "Values of a parameter. Every combination is scored.")
  List<String> params = new ArrayList<>();

  @Option(
      names = "--episodes",
      paramLabel = "N",
      description = "At each combination. Default: ${DEFAULT-VALUE}.")
  String episodes = "100";

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Of the episodes. Default: ${DEFAULT-VALUE}.")
  String seed = "0";

  @Option(names = "--stochastic", description = "Sample actions instead of taking the mean.")
  boolean stochastic;

  @Option(
      names = "--adapt",
      paramLabel = "K",
      description =
          "Score after each of 0 to K gradient steps on support episodes of each combination.")
  @Nullable Integer adapt;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Change an adaptation.* setting.")
  List<String> settings = new ArrayList<>();

  @Mixin Machine machine = new Machine();

  @Override
  public Integer call() throws IOException {
    EvaluationSpec spec = spec();
    Policy policy = PolicyFile.read(Files.isDirectory(file) ? new RunFolder(file).policy() : file);
    Policy changed = policy.withAdaptation(Settings.parse(settings.toArray(String[]::new)));
    Integer steps = adapt;
    if (steps == null && !settings.isEmpty()) {
      throw new InvalidInputException("--set changes how the policy adapts, and so needs --adapt");
    }
    List<Scores> scores =
        machine.compute(gdr -> gdr.adapt(changed, spec, steps == null ? 0 : steps));
    if (stochastic && !policy.isStochastic()) {
      machine
          .err()
          .println("gdr: the policy has no log_std to sample with, so it took its mean action");
    }
    if (steps == null) {
      ScoresCsv.write(scores.get(0), new CsvWriter(machine.out()));
    } else {
      ScoresCsv.write(scores, new CsvWriter(machine.out()));
    }
    for (int step = 0; step < scores.size(); step++) {
      String when = steps == null ? "" : "adaptation step " + step + ": ";
      machine
          .err()
          .printf(
              Locale.ROOT,
              "%smean return %.1f, worst %.1f%n",
              when,
              scores.get(step).mean(),
              scores.get(step).worst());
    }
    return 0;
  }

  private EvaluationSpec spec() {
    EvaluationSpec spec =
        EvaluationSpec.on(environment)
            .episodes((int) Values.whole("episodes", Values.parse(episodes), 1, Evaluation.LIMIT))
            .seed(Values.whole("seed", Values.parse(seed), 0, Long.MAX_VALUE))
            .stochastic(stochastic);
    for (String param : params) {
      Settings one = Settings.parse(param);
      String name = one.values().firstKey();
      spec =
          spec.param(
              name,
              Values.list(one.get(name)).stream()
                  .mapToDouble(v -> Values.number(name, v))
                  .toArray());
    }
    return spec;
  }
}

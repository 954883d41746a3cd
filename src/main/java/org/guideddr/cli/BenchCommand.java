package org.guideddr.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.guideddr.core.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "bench",
    sortOptions = false,
    description = "Draw how samplers behave on made-up rewards, beside the built-in ones.")
final class BenchCommand implements Callable<Integer> {
  @Option(names = "--sampler", split = ",", paramLabel = "S", description = "The samplers to try.")
  List<String> samplers = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Change a setting of the samplers that take it.")
  List<String> settings = new ArrayList<>();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "Gets the figures. It must not hold a bench.")
  Path out = Path.of("");

  @Mixin Machine machine = new Machine();

  @Override
  public Integer call() {
    return machine.finish(
        gdr -> gdr.bench(samplers, Settings.parse(settings.toArray(String[]::new)), out));
  }
}

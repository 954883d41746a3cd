package org.guideddr.cli;

import java.nio.file.Path;
import org.guideddr.GuidedDr;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    description = "Compare the finished runs under a folder: figures, verdicts and one HTML page.")
final class ReportCommand implements Runnable {
  @Spec CommandSpec command = CommandSpec.create();

  @Parameters(
      paramLabel = "DIR",
      description = "Holds runs of 'gdr train' or 'gdr reproduce', and gets the report.")
  Path folder = Path.of("");

  @Override
  public void run() {
    new GuidedDr().report(folder).forEach(command.commandLine().getOut()::println);
  }
}

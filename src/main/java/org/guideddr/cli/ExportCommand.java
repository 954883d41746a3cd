package org.guideddr.cli;

import java.nio.file.Path;
import org.guideddr.GuidedDr;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    sortOptions = false,
    description = "Write a policy as an ONNX model, with its normalizer and action scale.")
final class ExportCommand implements Runnable {
  @Parameters(paramLabel = "POLICY", description = "A policy file, or a run's folder.")
  Path policy = Path.of("");

  @Option(
      names = "--onnx",
      required = true,
      paramLabel = "FILE",
      description = "A new file, in a folder that exists.")
  Path onnx = Path.of("");

  @Override
  public void run() {
    new GuidedDr().export(policy, onnx);
  }
}

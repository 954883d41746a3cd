package org.guideddr.cli;

import org.guideddr.GuidedDr;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of commands whose work can be sent to Spark. */
final class SparkOption {
  @Option(
      names = "--spark",
      paramLabel = "MASTER",
      order = 31,
      description = "Train on a Spark cluster, such as spark://HOST:7077. Needs SPARK_HOME.")
  @Nullable String master;

  GuidedDr apply(GuidedDr gdr) {
    return master == null ? gdr : gdr.withSpark(master);
  }
}

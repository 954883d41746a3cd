package org.guideddr.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.guideddr.GuidedDr;
import org.guideddr.experiment.Experiment;
import org.guideddr.experiment.Table;
import org.guideddr.numeric.Statistics;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static final String FILE =
      """
      title = "Tiny"
      env = "pendulum"
      seeds = [1, 2]
      iterations = 2
      range.mass = [1, 3]
      training.episodes = 1
      ppo.hidden = [4]
      evaluation = { points = 3, episodes = 2, during = 2, episodes_during = 2 }
      method = [
        { name = "light", label = "=1+1", colour = 0, sampler = "none" },
        { name = "oracle", label = "Oracle", colour = 1, oracle.mass = [1, 2.5] },
      ]
      figure = [
        { name = "curves", kind = "learning-curves", title = "Curves" },
        { name = "returns", kind = "returns", title = "Returns" },
        { name = "summary", kind = "summary", title = "Summary", methods = ["oracle"] },
      ]
      """;

  @TempDir static Path out;

  @BeforeAll
  static void reproduce() {
    assertThat(new GuidedDr().reproduce(List.of(Experiment.parse("tiny", FILE)), out)).hasSize(3);
  }

  /** Straight from the runs' files: the mean over both seeds and episodes at one grid point. */
  private static double returnAt(String arm, int point) {
    return Statistics.mean(
        List.of(1, 2),
        seed -> {
          double[] all =
              Table.read(out.resolve("tiny/runs/" + arm + "/seed-" + seed + "/returns.csv"))
                  .column("return");
          return (all[2 * point] + all[2 * point + 1]) / 2;
        });
  }

  private static double plotted(String figure, String rowStart) throws IOException {
    String row =
        Files.readAllLines(out.resolve("tiny/" + figure + ".csv")).stream()
            .filter(line -> line.startsWith(rowStart))
            .findFirst()
            .orElseThrow();
    return Double.parseDouble(row.substring(rowStart.length()).split(",")[0]);
  }

  @Test
  void theOracleIsScoredByThePolicyTrainedNearest() throws IOException {
    double[] expected = {
      returnAt("oracle/mass-1", 0), returnAt("oracle/mass-2.5", 1), returnAt("oracle/mass-2.5", 2)
    };
    assertThat(returnAt("oracle/mass-1", 1)).isNotCloseTo(expected[1], within(1e-2));
    for (int point = 0; point < 3; point++) {
      assertThat(plotted("returns", "\"\",Oracle," + (point + 1) + ","))
          .isCloseTo(expected[point], within(1e-3));
    }
    assertThat(plotted("summary", "Mean over configurations,Oracle,"))
        .isCloseTo(Statistics.mean(expected), within(1e-3));
    assertThat(plotted("curves", "Mean over configurations,Oracle,400,"))
        .isCloseTo(Statistics.mean(expected), within(1e-3));
  }

  @Test
  void equalRunsAreTrainedOnceAndLabelsStayText() throws IOException {
    assertThat(out.resolve("tiny/runs/light/seed-2/policy.safetensors"))
        .hasSameBinaryContentAs(out.resolve("tiny/runs/oracle/mass-1/seed-2/policy.safetensors"));
    assertThat(plotted("returns", "\"\",'=1+1,3,")).isCloseTo(returnAt("light", 2), within(1e-3));
    assertThat(Files.readString(out.resolve("tiny/returns.svg")))
        .contains("2 seeds of 2 iterations");
  }

  @Test
  void theInterquartileMeanIgnoresOutliersAndItsIntervalNarrowsWithSeeds() {
    assertThat(Estimate.interquartileMean(new double[] {900, 1, 2, 3, 4, -50, 0, 6}))
        .isEqualTo(2.5);
    List<Double> few = List.of(1.0, 2.0, 3.0, 4.0, 5.0);
    Estimate wide = Estimate.over(few, x -> x);
    Estimate narrow =
        Estimate.over(Collections.nCopies(20, few).stream().flatMap(List::stream).toList(), x -> x);
    assertThat(new double[] {wide.low(), narrow.low(), 3, narrow.high(), wide.high()})
        .isSorted()
        .doesNotHaveDuplicates();
  }
}

package org.guideddr.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.guideddr.GuidedDr;
import org.guideddr.core.InvalidInputException;
import org.guideddr.experiment.RunFolder;
import org.guideddr.experiment.RunSpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LooseRunsTest {
  @TempDir Path root;

  private RunFolder train(String folder, long seed, String... settings) {
    RunSpec spec =
        RunSpec.on("pendulum")
            .range("mass", 1, 2)
            .iterations(1)
            .seed(seed)
            .set(
                "training.episodes=1",
                "ppo.hidden=4",
                "evaluation.points=2",
                "evaluation.episodes=1")
            .set(settings);
    return new GuidedDr().train(spec, root.resolve(folder)).folder();
  }

  @Test
  void groupsSeedsIntoMethodsAndComparesOnlyWhatWasScoredAlike() throws IOException {
    for (int seed = 1; seed <= 2; seed++) {
      train("a/none" + seed, seed, "sampler=none");
      train("b/uniform" + seed, seed);
      train("c/wide" + seed, seed, "ppo.hidden=8");
    }
    train("b/copy", 1);
    train("d/heavy", 1, "range.mass=5:6");
    Files.delete(train("<b>stopped", 3).policy());
    new GuidedDr().report(root);
    assertThat(Files.readAllLines(root.resolve("report/comparison-1/summary.csv")))
        .filteredOn(row -> row.startsWith("Mean"))
        .extracting(row -> row.replaceAll(",-.*", ""))
        .containsExactly(
            "Mean over configurations,none",
            "Mean over configurations,\"uniform, ppo.hidden=[4]\"",
            "Mean over configurations,\"uniform, ppo.hidden=[8]\"");
    assertThat(root.resolve("report/comparison-2/returns.svg")).exists();
    assertThat(Files.readString(root.resolve("report.html")))
        .contains("&lt;b&gt;stopped", "on 2 seeds", "inconclusive", "data:image/svg+xml")
        .doesNotContain("<b>", "on 3 seeds", "href=", "http");
  }

  @Test
  void comparesRunsThatDifferOnlyInWhatElseTheyScored() throws IOException {
    train("plain", 1);
    train("watched", 1, "sampler=none", "evaluation.during=2", "evaluation.adapt=1");
    new GuidedDr().report(root);
    assertThat(root.resolve("report/comparison-2")).doesNotExist();
    assertThat(Files.readString(root.resolve("report/comparison-1/adaptation.csv")))
        .contains("none")
        .doesNotContain("uniform");
  }

  @Test
  void replacesItsOwnPagesButNoOneElses() throws IOException {
    train("run", 1);
    new GuidedDr().report(root);
    new GuidedDr().report(root);
    Files.writeString(root.resolve("report.html"), "mine");
    assertThatThrownBy(() -> new GuidedDr().report(root))
        .hasMessageContaining("report.html is not from an earlier report");
    assertThat(root.resolve("report.html")).hasContent("mine");
  }

  @Test
  void namesADamagedFile() throws IOException {
    RunFolder run = train("run", 1);
    Files.write(run.returns(), Files.readAllLines(run.returns()).subList(0, 2));
    assertThatThrownBy(() -> new GuidedDr().report(root))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("returns.csv");
    Files.writeString(run.config(), "env = 'pendulum'\nsead = 1\n");
    assertThatThrownBy(() -> new GuidedDr().report(root))
        .hasMessageContainingAll("config.toml", "did you mean 'seed'");
  }
}

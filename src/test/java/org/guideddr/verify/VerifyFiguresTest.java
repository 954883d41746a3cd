package org.guideddr.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyFiguresTest {
  @TempDir Path fresh;
  @TempDir Path committed;

  @BeforeEach
  void writeMatchingTables() throws IOException {
    for (Path root : new Path[] {fresh, committed}) {
      Files.createDirectories(root.resolve("e"));
      Files.writeString(root.resolve("e/f.csv"), "x\n1\n2\n");
      Files.writeString(root.resolve("e/f.svg"), root == fresh ? "new" : "old");
    }
  }

  @Test
  void refreshesTheFiguresOnAMatchAndLeavesTheRunsOut() throws IOException {
    Files.writeString(Files.createDirectory(fresh.resolve("e/runs")).resolve("curve.csv"), "x");
    assertThat(VerifyFigures.settle(fresh, committed, false)).isEmpty();
    assertThat(committed.resolve("e/f.svg")).hasContent("new");
    assertThat(committed.resolve("e/runs")).doesNotExist();
  }

  @Test
  void showsTheFirstDifferenceAndChangesNothing() throws IOException {
    Files.writeString(fresh.resolve("e/f.csv"), "x\n1\n3\n");
    assertThat(VerifyFigures.settle(fresh, committed, false).orElseThrow())
        .contains("line 3", "committed: 2", "trained:   3");
    assertThat(committed.resolve("e/f.svg")).hasContent("old");
  }

  @Test
  void failsOnATableThatIsNoLongerMadeUntilRenewed() throws IOException {
    Files.delete(fresh.resolve("e/f.csv"));
    assertThat(VerifyFigures.settle(fresh, committed, false).orElseThrow()).contains("missing");
    assertThat(VerifyFigures.settle(fresh, committed, true)).isEmpty();
    assertThat(committed.resolve("e/f.csv")).doesNotExist();
  }
}

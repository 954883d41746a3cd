package org.guideddr.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.guideddr.core.Settings;
import org.guideddr.core.Values;
import org.guideddr.experiment.AtomicFiles;
import org.guideddr.experiment.CsvWriter;
import org.guideddr.experiment.FileNames;
import org.guideddr.experiment.FolderLock;

/** Draws the figures, and judges the claims, of all the finished runs under a folder. */
public final class Report {
  static final String TABLE = "verdicts.csv";
  static final String MARKDOWN = "verdicts.md";
  static final String HTML = "report.html";
  static final List<String> COLUMNS =
      List.of(
          "study",
          "claim",
          "published",
          "ours",
          "at_equal_steps",
          "over_episodes",
          "rule",
          "verdict");
  private static final String METHOD =
      "Each verdict rests on final policies, scored on the same episodes, with one value per seed. A value is the"
          + " interquartile mean over seeds, with its 95% bootstrap interval. p is exact and two-sided: Mann-Whitney between"
          + " two methods, or the sign test against a fixed value. Each claim is judged on its own, with no"
          + " correction for their number. A seed that never got past pretraining does not count.";

  private final Path root;
  private final List<Path> written = new ArrayList<>();

  private Report(Path root) {
    this.root = root;
  }

  /** Writes the figures, verdicts.md, verdicts.csv and report.html, and returns their paths. */
  public static List<Path> write(Path root) {
    try {
      Findings findings = Findings.under(root);
      return FolderLock.await(root).during(() -> new Report(root).writeAll(findings));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<Path> writeAll(Findings findings) throws IOException {
    Page page = new Page("Verdicts");
    page.paragraph(METHOD);
    nameMissing(findings.unfinished(), page);
    StringBuilder table = new StringBuilder();
    CsvWriter csv = new CsvWriter(table);
    csv.row(COLUMNS);
    for (Study study : findings.studies()) {
      List<Claim> claims = study.judged();
      for (Claim c : claims) {
        csv.row(
            study.title(),
            c.text(),
            c.published(),
            c.ours(),
            c.atEqualSteps().orElse(""),
            c.overEpisodes().orElse(""),
            c.rule(),
            Values.label(c.verdict()));
      }
      describe(study, claims, page);
    }
    written.add(AtomicFiles.write(root.resolve(TABLE), table.toString()));
    written.add(AtomicFiles.write(root.resolve(MARKDOWN), page.markdown()));
    written.add(AtomicFiles.write(root.resolve(HTML), page.html()));
    return written;
  }

  private static void nameMissing(List<String> runs, Page page) {
    if (!runs.isEmpty()) {
      page.paragraph("These runs are missing, and no figure or verdict counts them:");
      page.list(runs);
    }
  }

  /** Each figure, followed by the claims that rest on it. */
  private void describe(Study study, List<Claim> claims, Page page) throws IOException {
    page.heading(2, study.title());
    page.paragraph(study.origin());
    nameMissing(study.missing(), page);
    Files.createDirectories(study.folder());
    for (Settings spec : study.figures()) {
      Optional<Figure> figure = Drawing.draw(spec, study);
      if (figure.isPresent()) {
        Path file = figure.get().write(study.folder(), FileNames.safe(spec.text("name")));
        written.add(file);
        page.figure(spec.text("title"), relative(file), figure.get().svg());
      } else {
        page.paragraph("Not drawn, for want of finished runs: " + spec.text("title"));
      }
      claims.stream()
          .filter(claim -> claim.figure().equals(spec.text("name")))
          .forEach(claim -> page.table(rows(claim)));
    }
  }

  private static List<List<String>> rows(Claim claim) {
    return Stream.of(
            List.of(Values.label(claim.verdict()), claim.text()),
            List.of("Published", claim.published()),
            List.of("Ours, " + claim.preset() + " preset", claim.ours()),
            List.of("At equal steps", claim.atEqualSteps().orElse("")),
            List.of("Over one seed's episodes", claim.overEpisodes().orElse("")),
            List.of("Rule", claim.rule()))
        .filter(row -> !row.get(1).isEmpty())
        .toList();
  }

  private String relative(Path file) {
    return root.relativize(file).toString().replace('\\', '/');
  }
}

package org.guideddr.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.guideddr.core.InvalidInputException;
import org.guideddr.core.Settings;
import org.guideddr.core.Values;
import org.guideddr.experiment.AtomicFiles;
import org.guideddr.experiment.CsvWriter;
import org.guideddr.experiment.Experiment;
import org.guideddr.experiment.FileNames;
import org.guideddr.experiment.FolderLock;
import org.guideddr.experiment.Reproductions;
import org.guideddr.experiment.RunFolder;
import org.guideddr.report.Replicate.Member;

/** Draws the figures, and judges the claims, of all the finished runs under a folder. */
public final class Report {
  private static final int DEEPEST_RUN = 16;
  private static final String TABLE = "verdicts.csv";
  private static final String MARKDOWN = "verdicts.md";
  private static final String HTML = "report.html";
  private static final List<String> COLUMNS =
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
  private final List<Study> studies = new ArrayList<>();
  private final List<String> unfinished = new ArrayList<>();
  private final List<Path> written = new ArrayList<>();

  private Report(Path root) {
    this.root = root;
  }

  /** Writes the figures, verdicts.md, verdicts.csv and report.html, and returns their paths. */
  public static List<Path> write(Path root) {
    try {
      Report report = new Report(root);
      report.findStudies();
      return FolderLock.await(root).during(report::writeAll);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Refuses a folder in which a report would replace a file that no report wrote. */
  public static void checkNothingIsInTheWay(Path root) {
    for (String name : List.of(TABLE, MARKDOWN, HTML)) {
      Path file = root.resolve(name);
      try {
        String text =
            Files.exists(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : Page.MARK;
        if (!text.contains(Page.MARK) && !text.startsWith(String.join(",", COLUMNS))) {
          throw new InvalidInputException(file + " is not from an earlier report; move it away");
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Refuses, before any training, an experiment whose figures or claims could not be written. */
  public static void checkPlan(Path folder, Experiment experiment) {
    experiment.check(
        () -> {
          Study study = Study.planned(experiment, folder);
          Set<String> names = new HashSet<>(Set.of("verdicts"));
          boolean fresh = Experiment.storedIn(folder).isEmpty();
          for (Settings figure : study.figures()) {
            Drawing.draw(figure, study);
            String name = FileNames.safe(figure.text("name"));
            boolean taken =
                Stream.of(".svg", ".csv").anyMatch(end -> Files.exists(folder.resolve(name + end)));
            if (!names.add(name.toLowerCase(Locale.ROOT)) || (fresh && taken)) {
              throw new InvalidInputException(
                  "the figure '"
                      + figure.text("name")
                      + "' would replace another file of that name");
            }
          }
          return claims(study);
        });
  }

  private void findStudies() throws IOException {
    if (!Files.isDirectory(root)) {
      throw new InvalidInputException(root + " is not a folder");
    }
    checkNothingIsInTheWay(root);
    List<Path> folders;
    try (Stream<Path> paths = Files.walk(root, DEEPEST_RUN, FileVisitOption.FOLLOW_LINKS)) {
      folders = paths.filter(Files::isDirectory).sorted().toList();
    }
    List<String> order = Reproductions.names();
    folders.stream()
        .flatMap(
            folder ->
                Experiment.storedIn(folder)
                    .map(experiment -> Study.of(experiment, folder))
                    .stream())
        .sorted(
            Comparator.comparing(
                study -> order.indexOf(String.valueOf(study.folder().getFileName()))))
        .forEach(studies::add);
    List<Member> loose = new ArrayList<>();
    for (RunFolder run :
        folders.stream().map(RunFolder::new).filter(RunFolder::holdsRun).toList()) {
      if (studies.stream()
          .anyMatch(study -> run.path().startsWith(study.folder().resolve("runs")))) {
        continue;
      }
      if (run.finished()) {
        loose.add(Member.read(run));
      } else {
        unfinished.add(Study.absence(run, root));
      }
    }
    studies.addAll(LooseRuns.studies(loose, root));
    if (studies.isEmpty()) {
      throw new InvalidInputException(root + " holds no finished run");
    }
  }

  private List<Path> writeAll() throws IOException {
    Page page = new Page("Verdicts");
    page.paragraph(METHOD);
    nameMissing(unfinished, page);
    StringBuilder table = new StringBuilder();
    CsvWriter csv = new CsvWriter(table);
    csv.row(COLUMNS);
    for (Study study : studies) {
      List<Claim> claims = claims(study);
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

  /** A study's claims, each of which must stand under one of its figures. */
  private static List<Claim> claims(Study study) {
    List<String> names = study.figures().stream().map(figure -> figure.text("name")).toList();
    List<Claim> claims = study.claims().stream().map(claim -> new Claim(claim, study)).toList();
    for (Claim claim : claims) {
      if (!names.contains(claim.figure())) {
        throw InvalidInputException.unknown("figure", claim.figure(), names);
      }
    }
    return claims;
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

package org.guideddr.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.guideddr.core.Settings;
import org.guideddr.core.Values;
import org.guideddr.experiment.Experiment;
import org.guideddr.experiment.Method;

/** Draws the figures that an experiment asks for, from its finished runs. */
public final class Report {
  private enum Kind {
    LEARNING_CURVES,
    RETURNS,
    SUMMARY
  }

  private final Experiment experiment;
  private final Path out;
  private final Map<String, Results> results = new HashMap<>();

  /** Reads the runs that are under {@code out}. */
  public Report(Experiment experiment, Path out) {
    this.experiment = experiment;
    this.out = out;
  }

  /** Writes each figure with its CSV, and returns the figures' paths. */
  public List<Path> write() {
    List<Path> files = new ArrayList<>();
    try {
      for (Settings table : experiment.figures()) {
        files.add(draw(table).write(experiment.folder(out), table.text("name")));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files;
  }

  private Figure draw(Settings table) {
    table.allowOnly("figure key", List.of("name", "kind", "title", "methods", "x", "y", "note"));
    List<?> all = experiment.methods().stream().map(Method::name).toList();
    List<Results> shown =
        Values.list(table.find("methods").orElse(all)).stream()
            .map(n -> results(n.toString()))
            .toList();
    FigureSpec spec = new FigureSpec(table, shown);
    return switch (Values.choice("figure kind", table.get("kind"), Kind.values())) {
      case LEARNING_CURVES -> ReturnFigures.learningCurves(spec);
      case RETURNS -> ReturnFigures.returns(spec);
      case SUMMARY -> ReturnFigures.summary(spec);
    };
  }

  private Results results(String method) {
    return results.computeIfAbsent(
        method, name -> Results.read(experiment, experiment.method(name), out));
  }
}

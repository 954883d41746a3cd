package org.guideddr.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.guideddr.core.InvalidInputException;
import org.guideddr.core.Settings;
import org.guideddr.core.Values;
import org.guideddr.experiment.Experiment;
import org.guideddr.experiment.Method;

/** Draws the figures that an experiment asks for, from its finished runs. */
public final class Report {
  private enum Kind {
    LEARNING_CURVES,
    RETURNS,
    SUMMARY,
    CURVES,
    LATE,
    SAMPLES
  }

  private final Experiment experiment;
  private final Path out;
  private final Map<Method, Results> results = new HashMap<>();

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
    table.allowOnly(
        "figure key",
        List.of("name", "kind", "title", "methods", "variants", "columns", "x", "y", "note"));
    List<Results> shown = new ArrayList<>();
    for (String name : chosen(table, "method", Method::name)) {
      for (String variant : chosen(table, "variant", Method::variant)) {
        experiment.methods().stream()
            .filter(method -> method.name().equals(name) && method.variant().equals(variant))
            .forEach(
                method ->
                    shown.add(
                        results.computeIfAbsent(method, m -> Results.find(experiment, m, out))));
      }
    }
    FigureSpec spec = new FigureSpec(table, shown);
    return switch (Values.choice("figure kind", table.get("kind"), Kind.values())) {
      case LEARNING_CURVES -> ReturnFigures.learningCurves(spec);
      case RETURNS -> ReturnFigures.returns(spec);
      case SUMMARY -> ReturnFigures.summary(spec);
      case CURVES -> LogFigures.curves(spec);
      case LATE -> LogFigures.late(spec);
      case SAMPLES -> LogFigures.samples(spec);
    };
  }

  /** The methods or variants that a figure names, or else all of them. */
  private List<String> chosen(Settings table, String kind, Function<Method, String> nameOf) {
    List<String> all = experiment.methods().stream().map(nameOf).distinct().toList();
    List<String> names =
        Values.list(table.find(kind + "s").orElse(all)).stream().map(Object::toString).toList();
    for (String name : names) {
      if (!all.contains(name)) {
        throw InvalidInputException.unknown(kind, name, all);
      }
    }
    return names;
  }
}

package org.guideddr.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.guideddr.core.Settings;
import org.guideddr.core.Values;
import org.guideddr.experiment.Method;

/** Turns a {@code [[figure]]} table into a figure. */
final class Drawing {
  private static final List<String> KEYS =
      List.of(
          "name", "kind", "title", "methods", "variants", "columns", "published", "x", "y", "note");

  private enum Kind {
    LEARNING_CURVES,
    RETURNS,
    SUMMARY,
    ADAPTATION,
    CURVES,
    LATE,
    SAMPLES,
    GENERATIONS,
    DRIFT,
    IMPROVEMENT,
    RETRAINED
  }

  private Drawing() {}

  static Figure draw(Settings table, Study study) {
    table.allowOnly("figure key", KEYS);
    List<Results> shown = new ArrayList<>();
    for (String name : chosen(table, "methods", study, Method::name)) {
      chosen(table, "variants", study, Method::variant).stream()
          .filter(variant -> !study.skips(name, variant))
          .forEach(variant -> shown.add(study.find(name, variant)));
    }
    boolean published = Values.flag("published", table.find("published").orElse(false));
    FigureSpec spec = new FigureSpec(table, shown, published ? study.published() : List.of());
    return switch (Values.choice("figure kind", table.get("kind"), Kind.values())) {
      case LEARNING_CURVES -> ReturnFigures.learningCurves(spec);
      case RETURNS -> ReturnFigures.returns(spec);
      case SUMMARY -> ReturnFigures.summary(spec);
      case ADAPTATION -> ReturnFigures.adaptation(spec);
      case CURVES -> LogFigures.curves(spec);
      case LATE -> LogFigures.late(spec);
      case SAMPLES -> LogFigures.samples(spec);
      case GENERATIONS -> SearchFigures.generations(spec);
      case DRIFT -> SearchFigures.drift(spec);
      case IMPROVEMENT -> SearchFigures.improvement(spec);
      case RETRAINED -> SearchFigures.retrained(spec);
    };
  }

  /** The methods or variants that a figure names, or else all of them. */
  private static List<String> chosen(
      Settings table, String key, Study study, Function<Method, String> nameOf) {
    List<String> all =
        study.results().stream().map(Results::method).map(nameOf).distinct().toList();
    return Values.list(table.find(key).orElse(all)).stream().map(Object::toString).toList();
  }
}

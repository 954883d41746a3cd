package org.guideddr.report;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.guideddr.core.Settings;
import org.guideddr.core.Values;
import org.guideddr.experiment.RunConfig;
import org.guideddr.report.chart.Labels;

/** A {@code [[figure]]} table, with the results of the methods that it shows. */
record FigureSpec(Settings table, List<Results> methods) {
  /** Labels whose caption says what was run, from the runs' own settings. */
  Labels labels(String x, String y, String statistic) {
    int seeds = methods.get(0).seeds().size();
    String caption =
        String.format(
            Locale.ROOT,
            "%s; %s; %s preset; %d seed%s of %s. %s %s",
            distinct(config -> config.settings().text("env")),
            distinct(FigureSpec::learner),
            distinct(config -> config.settings().text("preset")),
            seeds,
            seeds == 1 ? "" : "s",
            distinct(FigureSpec::budget),
            statistic,
            text("note", ""));
    return new Labels(table.text("title"), caption.strip(), text("x", x), text("y", y));
  }

  private String text(String key, String fallback) {
    return table.has(key) ? table.text(key) : fallback;
  }

  private String distinct(Function<RunConfig, String> describe) {
    return methods.stream()
        .map(results -> describe.apply(results.first().config()))
        .distinct()
        .collect(Collectors.joining(" or "));
  }

  private static String learner(RunConfig config) {
    Object hidden = config.settings().get(config.agent().section().name() + ".hidden");
    String widths =
        Values.list(hidden).stream().map(Object::toString).collect(Collectors.joining(" × "));
    return config.agent().name() + " with " + widths + " networks";
  }

  private static String budget(RunConfig config) {
    return String.format(
        Locale.ROOT, "%,d %s", config.budget().amount(), Values.label(config.budget().unit()));
  }
}

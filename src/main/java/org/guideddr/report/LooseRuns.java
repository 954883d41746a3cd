package org.guideddr.report;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.guideddr.core.Settings;
import org.guideddr.core.Values;
import org.guideddr.experiment.Method;
import org.guideddr.experiment.RunConfig;
import org.guideddr.report.Replicate.Member;
import org.guideddr.training.EvaluationSettings;

/**
 * Makes studies of runs that belong to no experiment. Runs that were scored alike form a study, and
 * those that differ only in their seed form a method.
 */
final class LooseRuns {
  private static final Predicate<String> SCORING =
      Pattern.compile(
              "env|target|(param|range|normal|target_param)\\..*|evaluation\\.(points|episodes|stochastic|seed)")
          .asMatchPredicate();

  private LooseRuns() {}

  static List<Study> studies(List<Member> runs, Path root) {
    List<Study> studies = new ArrayList<>();
    for (List<Member> alike : group(runs, SCORING)) {
      List<Results> results = new ArrayList<>();
      for (List<Member> seeds : group(alike, key -> !key.equals("seed"))) {
        Method method =
            new Method(
                "m" + results.size(), label(seeds.get(0), alike), results.size(), "", List.of());
        results.add(
            new Results(
                method,
                distinctSeeds(seeds).stream().map(run -> new Replicate(List.of(run))).toList()));
      }
      Path folder = root.resolve("report").resolve("comparison-" + (studies.size() + 1));
      String title =
          "Comparison "
              + (studies.size() + 1)
              + ": "
              + alike.get(0).config().settings().text("env");
      studies.add(
          new Study(
              title,
              folder,
              "Each run's config.toml holds its settings.",
              results,
              figures(results),
              claims(results),
              List.of()));
    }
    return studies;
  }

  private static Collection<List<Member>> group(List<Member> runs, Predicate<String> keys) {
    return runs.stream()
        .collect(
            Collectors.groupingBy(
                run -> run.config().settings().filter(keys),
                LinkedHashMap::new,
                Collectors.toList()))
        .values();
  }

  /** A repeated seed is the same run again, and must not count as more evidence. */
  private static Collection<Member> distinctSeeds(List<Member> runs) {
    Map<Long, Member> bySeed = new TreeMap<>();
    runs.forEach(run -> bySeed.putIfAbsent(run.config().seed(), run));
    return bySeed.values();
  }

  /** The sampler, and the settings on which this run differs from some other that has them. */
  private static String label(Member run, List<Member> all) {
    Predicate<String> plain = key -> !key.contains(".");
    Settings own = unseeded(run);
    List<Settings> others =
        all.stream().map(LooseRuns::unseeded).filter(other -> !other.equals(own)).toList();
    Settings shown =
        own.filter(
            key ->
                others.stream()
                    .anyMatch(
                        other ->
                            (other.has(key) || plain.test(key))
                                && !other.find(key).equals(own.find(key))));
    // A preset, an agent or MAML brings many settings with it. Its name is enough if it tells all
    // apart.
    if (others.stream().noneMatch(other -> other.filter(plain).equals(own.filter(plain)))) {
      shown = shown.filter(plain);
    }
    StringBuilder label = new StringBuilder(own.has("target") ? "search" : own.text("sampler"));
    shown
        .filter(key -> !key.equals("sampler"))
        .values()
        .forEach((key, value) -> label.append(", " + key + "=" + Values.show(value)));
    return label.toString();
  }

  private static Settings unseeded(Member run) {
    return run.config().settings().filter(key -> !key.equals("seed"));
  }

  private static List<Settings> figures(List<Results> results) {
    Replicate first = results.get(0).seeds().get(0);
    if (first.config().kind() == RunConfig.Kind.SEARCH) {
      return List.of(
          figure("retrained", "Return in the target after retraining"),
          figure("improvement", "Improvement on the initial distribution"),
          figure("generations", "Return in the target by generation"),
          figure("drift", "The distribution by generation"));
    }
    List<Settings> figures = new ArrayList<>(List.of(figure("summary", "Final return")));
    if (first.config().space().dimensions() == 1) {
      figures.add(figure("returns", "Final return across the range"));
    }
    addFor(
        results,
        EvaluationSettings::during,
        figure("learning-curves", "Return during training"),
        figures);
    addFor(
        results,
        EvaluationSettings::adapt,
        figure("adaptation", "Return as the final policy adapts"),
        figures);
    figures.add(
        figure("curves", "Return of the training episodes")
            .with("columns", "mean_return")
            .with("y", "Return"));
    return figures;
  }

  /** Adds a figure for the methods that have its scores, if any do. */
  private static void addFor(
      List<Results> results,
      ToIntFunction<EvaluationSettings> count,
      Settings figure,
      List<Settings> figures) {
    List<String> names =
        results.stream()
            .filter(each -> count.applyAsInt(each.seeds().get(0).scoring()) > 0)
            .map(each -> each.method().name())
            .toList();
    if (!names.isEmpty()) {
      figures.add(figure.with("methods", names));
    }
  }

  private static Settings figure(String kind, String title) {
    return Settings.empty().with("name", kind).with("kind", kind).with("title", title);
  }

  private static Settings improves(Method search) {
    return Settings.parse(
            "figure=retrained",
            "measure=retrained:found",
            "other_measure=retrained:initial",
            "method=" + search.name(),
            "above=" + search.name(),
            "level=0.05",
            "least_seeds=5")
        .with("text", "(" + search.label() + ") finds a better distribution than the initial one.");
  }

  /** Each method against plain Uniform DR, or else against the first. */
  private static List<Settings> claims(List<Results> results) {
    if (results.get(0).config().kind() == RunConfig.Kind.SEARCH) {
      return results.stream().map(each -> improves(each.method())).toList();
    }
    Method base =
        results.stream()
            .min(
                Comparator.comparing(
                    each ->
                        each.config().maml()
                            || !each.config().settings().text("sampler").equals("uniform")))
            .orElseThrow()
            .method();
    List<Settings> claims = new ArrayList<>();
    for (Results each : results) {
      for (Measure measure :
          each.method().equals(base) ? List.<Measure>of() : List.of(Measure.MEAN, Measure.WORST)) {
        claims.add(
            Settings.parse(
                    "figure=summary",
                    "measure=" + measure.name(),
                    "method=" + each.method().name(),
                    "above=" + base.name(),
                    "level=0.05",
                    "least_seeds=5")
                .with(
                    "text",
                    "("
                        + each.method().label()
                        + ") has a higher "
                        + measure.name()
                        + " return than ("
                        + base.label()
                        + ")."));
      }
    }
    return claims;
  }
}

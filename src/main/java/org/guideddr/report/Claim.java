package org.guideddr.report;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.guideddr.core.Numbers;
import org.guideddr.core.Settings;
import org.guideddr.core.Values;
import org.guideddr.report.Verdict.Rule;
import org.jspecify.annotations.Nullable;

/** A {@code [[claim]]} table, held against a study's results. */
final class Claim {
  private static final List<String> KEYS =
      List.of(
          "text",
          "published",
          "figure",
          "measure",
          "method",
          "variant",
          "above",
          "below",
          "other_measure",
          "factor",
          "margin",
          "level",
          "least_seeds");

  private final Settings table;
  private final Measure measure;
  private final Results own;
  private final @Nullable Results other;
  private final Rule rule;
  private final Comparison comparison;

  Claim(Settings table, Study study) {
    boolean above = table.has("above");
    table.allowOnly(
        "claim key", KEYS.stream().filter(key -> !above || !key.equals("below")).toList());
    this.table = table;
    table.text("text");
    measure = new Measure(table.text("measure"));
    String variant = table.textOr("variant", "");
    own = study.find(table.text("method"), variant);
    Object against = table.get(above ? "above" : "below");
    other = against instanceof String name ? study.find(name, variant) : null;
    rule =
        new Rule(
            Values.number("level", table.get("level"), 0, 1),
            (int) Values.whole("least_seeds", table.get("least_seeds"), 1, 1e6));
    double factor = Values.number("factor", table.find("factor").orElse(1L));
    double[] others =
        other == null
            ? new double[] {Values.number("above or below", against)}
            : new Measure(table.textOr("other_measure", measure.name())).on(other);
    comparison =
        new Comparison(
            measure.on(own),
            Arrays.stream(others).map(value -> factor * value).toArray(),
            other == null,
            above,
            Values.number("margin", table.find("margin").orElse(0L)));
  }

  String text() {
    return table.text("text");
  }

  String published() {
    return table.textOr("published", "");
  }

  String figure() {
    return table.text("figure");
  }

  String preset() {
    return own.config().settings().text("preset");
  }

  Verdict verdict() {
    return comparison.verdict(rule);
  }

  /** Our figures in words. */
  String ours() {
    String times = table.find("factor").map(factor -> Values.show(factor) + " × ").orElse("");
    String against =
        table.has("other_measure") || table.has("factor")
            ? " against " + times + table.textOr("other_measure", measure.name())
            : "";
    return measure.name() + against + ": " + describe(comparison);
  }

  String rule() {
    String margin =
        comparison.margin() == 0 ? "" : ", margin " + Numbers.format(comparison.margin());
    return "p ≤ "
        + Numbers.format(rule.level())
        + " on "
        + rule.leastSeeds()
        + " seeds or more"
        + margin;
  }

  /** The same comparison after as many simulated steps as the shortest of its runs took. */
  Optional<String> atEqualSteps() {
    Results rival = other;
    if (rival == null
        || measure.summary().isEmpty()
        || !own.config().settings().has("iterations")
        || table.has("other_measure")
        || table.has("factor")) {
      return Optional.empty();
    }
    List<Replicate> all =
        Stream.concat(own.pastPretraining().stream(), rival.pastPretraining().stream()).toList();
    if (all.isEmpty() || all.stream().anyMatch(seed -> seed.scoring().during() == 0)) {
      return Optional.empty();
    }
    double steps =
        all.stream()
            .mapToDouble(seed -> seed.stepsAtMark(seed.scoring().during() - 1))
            .min()
            .orElseThrow();
    Comparison early =
        new Comparison(
            after(own, steps), after(rival, steps), false, comparison.above(), comparison.margin());
    return Optional.of(
        String.format(
            Locale.ROOT,
            "after %,.0f steps, %s: %s",
            steps,
            Values.label(early.verdict(rule)),
            describe(early)));
  }

  private double[] after(Results results, double steps) {
    return results.pastPretraining().stream()
        .mapToDouble(seed -> seed.atSteps(measure, steps))
        .filter(Double::isFinite)
        .toArray();
  }

  /**
   * The thesis's own test: one policy's episodes against another's, at the low end of the range.
   */
  Optional<String> overEpisodes() {
    if (other == null || !measure.equals(Measure.LOW_END) || comparison.seeds() == 0) {
      return Optional.empty();
    }
    RankTest test =
        new RankTest(
            other.pastPretraining().get(0).returnsAt(0), own.pastPretraining().get(0).returnsAt(0));
    return Optional.of(
        String.format(
            Locale.ROOT,
            "U = %s, n = %d, two-sided p = %.2g",
            Numbers.format(test.u()),
            test.first().length,
            test.approximateP()));
  }

  private static String describe(Comparison sides) {
    if (sides.seeds() == 0) {
      return "no seed has a value";
    }
    // One seed's interval has no width, which would read as certainty.
    boolean single = sides.seeds() == 1;
    Function<Estimate, String> show = single ? Estimate::withoutInterval : Estimate::toString;
    String values =
        show.apply(Estimate.of(sides.own()))
            + " against "
            + (sides.fixed()
                ? Numbers.format(sides.other()[0])
                : show.apply(Estimate.of(sides.other())));
    if (single) {
      return values + "; one seed gives no interval";
    }
    return String.format(
        Locale.ROOT,
        "%s; as claimed with probability %s; p = %.2g on %d seeds",
        values,
        sides.probability(),
        sides.p(),
        sides.seeds());
  }
}

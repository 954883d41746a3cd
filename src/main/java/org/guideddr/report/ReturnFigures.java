package org.guideddr.report;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.guideddr.core.InvalidInputException;
import org.guideddr.numeric.Statistics;
import org.guideddr.report.chart.Panel;
import org.guideddr.report.chart.Point;

/** The figures that compare methods by their returns over the configuration space. */
final class ReturnFigures {
  private static final String OVER_SEEDS =
      "Interquartile mean over seeds, with its 95% bootstrap interval.";

  /** A way to sum up the mean returns at all configurations. */
  private record Measure(String title, ToDoubleFunction<double[]> summary) {}

  private static final List<Measure> MEASURES =
      List.of(
          new Measure("Mean over configurations", Statistics::mean),
          new Measure(
              "Worst configuration", returns -> Arrays.stream(returns).min().orElseThrow()));

  private ReturnFigures() {}

  /** The mean and the worst return against steps. */
  static Figure learningCurves(FigureSpec spec) {
    List<Panel> panels =
        MEASURES.stream().map(m -> panel(m.title(), spec, results -> curve(results, m))).toList();
    return Figure.lines(spec.labels("Simulated steps", "Return", OVER_SEEDS), panels);
  }

  private static List<Point> curve(Results results, Measure measure) {
    return IntStream.range(0, results.first().marks())
        .mapToObj(
            mark ->
                Estimate.over(
                        results.seeds(),
                        s -> measure.summary().applyAsDouble(s.returnsAtMark(mark)))
                    .at(Statistics.mean(results.seeds(), s -> s.stepsAtMark(mark))))
        .toList();
  }

  /** The final return against the one randomized parameter. */
  static Figure returns(FigureSpec spec) {
    List<String> names = spec.methods().get(0).first().config().space().names();
    if (names.size() != 1) {
      throw new InvalidInputException(
          "a returns figure needs one randomized parameter, not " + names);
    }
    Panel panel = panel("", spec, ReturnFigures::profile);
    return Figure.lines(spec.labels(names.get(0), "Return", OVER_SEEDS), List.of(panel));
  }

  private static List<Point> profile(Results results) {
    List<double[]> grid = results.first().grid();
    return IntStream.range(0, grid.size())
        .mapToObj(p -> Estimate.over(results.seeds(), s -> s.finalReturns()[p]).at(grid.get(p)[0]))
        .toList();
  }

  /** The final mean and worst return, a row per method. */
  static Figure summary(FigureSpec spec) {
    List<Panel> panels =
        MEASURES.stream().map(m -> panel(m.title(), spec, results -> dot(results, m))).toList();
    return Figure.intervals(spec.labels("Return", "", OVER_SEEDS), panels);
  }

  private static List<Point> dot(Results results, Measure measure) {
    return List.of(
        Estimate.over(results.seeds(), s -> measure.summary().applyAsDouble(s.finalReturns()))
            .at(0));
  }

  private static Panel panel(String title, FigureSpec spec, Function<Results, List<Point>> points) {
    return new Panel(title, spec.methods().stream().map(r -> r.series(points.apply(r))).toList());
  }
}

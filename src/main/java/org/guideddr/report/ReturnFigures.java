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
        MEASURES.stream().map(m -> panel(m.title(), spec, seeds -> curve(seeds, m))).toList();
    return Figure.lines(spec.labels("Simulated steps", "Return", Estimate.METHOD), panels);
  }

  private static List<Point> curve(List<Replicate> seeds, Measure measure) {
    return IntStream.range(0, seeds.get(0).marks())
        .mapToObj(
            mark ->
                Estimate.over(seeds, s -> measure.summary().applyAsDouble(s.returnsAtMark(mark)))
                    .at(Statistics.mean(seeds, s -> s.stepsAtMark(mark))))
        .toList();
  }

  /** The final return against the one randomized parameter. */
  static Figure returns(FigureSpec spec) {
    List<String> names = spec.methods().get(0).config().space().names();
    if (names.size() != 1) {
      throw new InvalidInputException(
          "a returns figure needs one randomized parameter, not " + names);
    }
    Panel panel = panel("", spec, ReturnFigures::profile);
    return Figure.lines(spec.labels(names.get(0), "Return", Estimate.METHOD), List.of(panel));
  }

  private static List<Point> profile(List<Replicate> seeds) {
    List<double[]> grid = seeds.get(0).grid();
    return IntStream.range(0, grid.size())
        .mapToObj(p -> Estimate.over(seeds, s -> s.finalReturns()[p]).at(grid.get(p)[0]))
        .toList();
  }

  /** The final mean and worst return, a row per method. */
  static Figure summary(FigureSpec spec) {
    List<Panel> panels =
        MEASURES.stream().map(m -> panel(m.title(), spec, seeds -> dot(seeds, m))).toList();
    return Figure.intervals(spec.labels("Return", "", Estimate.METHOD), panels);
  }

  private static List<Point> dot(List<Replicate> seeds, Measure measure) {
    return List.of(
        Estimate.over(seeds, s -> measure.summary().applyAsDouble(s.finalReturns())).at(0));
  }

  private static Panel panel(
      String title, FigureSpec spec, Function<List<Replicate>, List<Point>> points) {
    if (spec.variants().size() > 1) {
      throw new InvalidInputException("a figure of returns can show only one variant");
    }
    return new Panel(
        title, spec.methods().stream().map(r -> r.series(points.apply(r.replicates()))).toList());
  }
}

package org.guideddr.report;

import java.util.List;
import org.guideddr.experiment.Method;
import org.guideddr.experiment.RunConfig;
import org.guideddr.report.chart.Point;
import org.guideddr.report.chart.Series;
import org.guideddr.report.chart.Style;

/** One method's finished runs, seed by seed. */
record Results(Method method, List<Replicate> seeds) {
  /** The settings, which the seeds share but for the seed. */
  RunConfig config() {
    return seeds.isEmpty() ? method.arms().get(0).config() : seeds.get(0).config();
  }

  /** The seeds on which the method's own sampler had its turn. */
  List<Replicate> pastPretraining() {
    return seeds.stream().filter(seed -> !seed.onlyPretrained()).toList();
  }

  Series series(List<Point> points) {
    return new Series(method.label(), method.colour(), Style.SOLID, points);
  }
}

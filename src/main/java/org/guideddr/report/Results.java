package org.guideddr.report;

import java.nio.file.Path;
import java.util.List;
import org.guideddr.experiment.Experiment;
import org.guideddr.experiment.Method;
import org.guideddr.report.Replicate.Member;
import org.guideddr.report.chart.Point;
import org.guideddr.report.chart.Series;
import org.guideddr.report.chart.Style;

/** What one method achieved, on each seed. */
record Results(Method method, List<Replicate> seeds) {
  static Results read(Experiment experiment, Method method, Path out) {
    return new Results(
        method,
        experiment.seeds().stream()
            .map(
                seed ->
                    method.arms().stream()
                        .map(
                            arm ->
                                new Member(arm.config(seed), experiment.runFolder(out, arm, seed)))
                        .toList())
            .map(Replicate::new)
            .toList());
  }

  Replicate first() {
    return seeds.get(0);
  }

  Series series(List<Point> points) {
    return new Series(method.label(), method.colour(), Style.SOLID, points);
  }
}

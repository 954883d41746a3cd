package org.guideddr.report;

import java.nio.file.Path;
import java.util.List;
import org.guideddr.core.InvalidInputException;
import org.guideddr.experiment.Experiment;
import org.guideddr.experiment.Method;
import org.guideddr.experiment.RunConfig;
import org.guideddr.experiment.RunFolder;
import org.guideddr.experiment.Table;
import org.guideddr.report.Replicate.Member;
import org.guideddr.report.chart.Point;
import org.guideddr.report.chart.Series;
import org.guideddr.report.chart.Style;

/** One method's finished runs, seed by seed. */
record Results(Method method, List<Seed> seeds) {
  /** The runs of one seed. */
  record Seed(List<Member> members) {
    RunFolder only() {
      if (members.size() != 1) {
        throw new InvalidInputException("an oracle has no single curve to show");
      }
      return members.get(0).folder();
    }
  }

  static Results find(Experiment experiment, Method method, Path out) {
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
            .map(Seed::new)
            .toList());
  }

  /** The settings, which the seeds share but for the seed. */
  RunConfig config() {
    return seeds.get(0).members().get(0).config();
  }

  /** Reads each seed's scores. */
  List<Replicate> replicates() {
    return seeds.stream().map(seed -> new Replicate(seed.members())).toList();
  }

  /** Reads each seed's curve. */
  List<Table> curves() {
    return seeds.stream().map(seed -> Table.read(seed.only().curve())).toList();
  }

  Series series(List<Point> points) {
    return new Series(method.label(), method.colour(), Style.SOLID, points);
  }
}

package org.guideddr.report;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.experiment.RunConfig;
import org.guideddr.experiment.RunFolder;
import org.guideddr.experiment.Table;
import org.guideddr.numeric.Statistics;
import org.guideddr.training.EvaluationSettings;
import org.guideddr.training.Grid;

/**
 * One seed of one method. That is one run, or for an oracle several, and then each configuration is
 * scored by the policy that was trained nearest to it.
 */
final class Replicate {
  /** A finished run. */
  record Member(RunConfig config, RunFolder folder) {}

  private final List<Member> members;
  private final List<double[]> grid;
  private final int[] nearest;
  private final List<double[]> returns;
  private final List<Table> evaluations;

  Replicate(List<Member> members) {
    this.members = members;
    grid =
        Grid.covering(
            config().space(), EvaluationSettings.SECTION.read(config().settings()).points());
    nearest = grid.stream().mapToInt(this::nearestMember).toArray();
    returns = members.stream().map(m -> Table.read(m.folder().returns()).column("return")).toList();
    evaluations = members.stream().map(m -> Table.read(m.folder().evaluation())).toList();
  }

  private int nearestMember(double[] configuration) {
    return IntStream.range(0, members.size())
        .boxed()
        .min(
            Comparator.comparingDouble(
                i -> distance(members.get(i).config().space(), configuration)))
        .orElseThrow();
  }

  private static double distance(ConfigurationSpace space, double[] configuration) {
    double squares = 0;
    for (int i = 0; i < configuration.length; i++) {
      double width = space.range(i).width();
      double gap = width == 0 ? 0 : (configuration[i] - space.reference()[i]) / width;
      squares += gap * gap;
    }
    return squares;
  }

  RunConfig config() {
    return members.get(0).config();
  }

  /** The configurations that were scored. */
  List<double[]> grid() {
    return grid;
  }

  /** The final policy's return in each episode at one configuration. */
  double[] returnsAt(int point) {
    double[] all = returns.get(nearest[point]);
    int episodes = all.length / grid.size();
    return Arrays.copyOfRange(all, point * episodes, (point + 1) * episodes);
  }

  /** The final policy's mean return at each configuration. */
  double[] finalReturns() {
    return IntStream.range(0, grid.size())
        .mapToDouble(p -> Statistics.mean(returnsAt(p)))
        .toArray();
  }

  /** How many times the policy was scored during training. */
  int marks() {
    return evaluations.get(0).rows().size() / grid.size();
  }

  /** The mean return at each configuration, at one of those times. */
  double[] returnsAtMark(int mark) {
    return IntStream.range(0, grid.size())
        .mapToDouble(p -> evaluations.get(nearest[p]).column("mean_return")[mark * grid.size() + p])
        .toArray();
  }

  /** The steps that a run had taken by then. */
  double stepsAtMark(int mark) {
    return Statistics.mean(evaluations, table -> table.column("steps")[mark * grid.size()]);
  }
}

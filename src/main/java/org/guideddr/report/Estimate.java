package org.guideddr.report;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.guideddr.numeric.RandomStream;
import org.guideddr.report.chart.Point;

/** A statistic over seeds, with its 95% percentile-bootstrap interval. */
public record Estimate(double value, double low, double high) {
  private static final int RESAMPLES = 2000;

  /** The interquartile mean of a measure of each seed. */
  static <T> Estimate over(List<T> seeds, ToDoubleFunction<T> measure) {
    return of(seeds.stream().mapToDouble(measure).toArray());
  }

  /** The interquartile mean. */
  static Estimate of(double[] values) {
    // Counting how often each rank is drawn spares a sort for each resample.
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    int[] ranks =
        Arrays.stream(values).mapToInt(value -> Arrays.binarySearch(sorted, value)).toArray();
    int[] counts = new int[values.length];
    return bootstrap(
        interquartileMean(values),
        random -> {
          Arrays.fill(counts, 0);
          for (int i = 0; i < ranks.length; i++) {
            counts[ranks[random.nextInt(ranks.length)]]++;
          }
          return interquartileMean(sorted, counts);
        });
  }

  /** A statistic of two samples, each resampled on its own. */
  static Estimate between(
      double[] first, double[] second, ToDoubleBiFunction<double[], double[]> statistic) {
    return bootstrap(
        statistic.applyAsDouble(first, second),
        random -> statistic.applyAsDouble(resample(first, random), resample(second, random)));
  }

  static Estimate exactly(double value) {
    return new Estimate(value, value, value);
  }

  /** The mean without the lowest and the highest quarter, each rounded down. */
  static double interquartileMean(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return interquartileMean(sorted, IntStream.range(0, sorted.length).map(i -> 1).toArray());
  }

  /** The same of sorted values, each taken so many times. The counts sum to their number. */
  private static double interquartileMean(double[] sorted, int[] counts) {
    int cut = sorted.length / 4;
    double sum = 0;
    for (int rank = 0, place = 0; rank < sorted.length; rank++) {
      for (int copy = 0; copy < counts[rank]; copy++, place++) {
        sum += place >= cut && place < sorted.length - cut ? sorted[rank] : 0;
      }
    }
    return sum / (sorted.length - 2 * cut);
  }

  private static Estimate bootstrap(double value, ToDoubleFunction<RandomStream> replicate) {
    RandomStream random = RandomStream.of(0).derive("bootstrap");
    double[] replicates = new double[RESAMPLES];
    Arrays.setAll(replicates, i -> replicate.applyAsDouble(random));
    Arrays.sort(replicates);
    int tail = RESAMPLES / 40;
    return new Estimate(value, replicates[tail], replicates[RESAMPLES - 1 - tail]);
  }

  private static double[] resample(double[] values, RandomStream random) {
    double[] drawn = new double[values.length];
    Arrays.setAll(drawn, i -> values[random.nextInt(values.length)]);
    return drawn;
  }

  @Override
  public String toString() {
    return show(value) + " (" + show(low) + " to " + show(high) + ")";
  }

  String withoutInterval() {
    return show(value);
  }

  private String show(double number) {
    boolean small = Math.max(Math.abs(low), Math.abs(high)) < 10;
    return String.format(Locale.ROOT, small ? "%.2f" : "%.1f", number);
  }

  Point at(double x) {
    return new Point(x, value, low, high);
  }
}

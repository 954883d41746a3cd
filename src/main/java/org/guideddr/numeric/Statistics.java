package org.guideddr.numeric;

import java.util.Collection;
import java.util.function.ToDoubleFunction;

/** Sums in the given order. DoubleStream's compensated sum differs between JDKs. */
public final class Statistics {
  private Statistics() {}

  /** The mean, which is NaN for no values. */
  public static double mean(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum / values.length;
  }

  /** The mean of a measure of each item. */
  public static <T> double mean(Collection<T> items, ToDoubleFunction<T> measure) {
    return mean(items.stream().mapToDouble(measure).toArray());
  }

  /** The sample variance, which is 0 for fewer than two values. */
  public static double variance(double[] values) {
    double mean = mean(values);
    double sum = 0;
    for (double value : values) {
      sum += (value - mean) * (value - mean);
    }
    return values.length < 2 ? 0 : sum / (values.length - 1);
  }
}

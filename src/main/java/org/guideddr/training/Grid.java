package org.guideddr.training;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.env.Normal;
import org.guideddr.env.Range;
import org.hipparchus.random.SobolSequenceGenerator;

/** The configurations at which a policy is scored. */
public final class Grid {
  private Grid() {}

  /**
   * Evenly spaced values of up to two varying parameters, ends included. More would make a grid
   * explode, so they get {@code points} squared Sobol points.
   */
  public static List<double[]> covering(ConfigurationSpace space, int points) {
    List<double[]> axes =
        IntStream.range(0, space.dimensions())
            .mapToObj(
                i -> space.normal(i).map(n -> axis(n, points)).orElse(axis(space.range(i), points)))
            .toList();
    if (axes.stream().filter(axis -> axis.length > 1).count() <= 2) {
      return product(axes);
    }
    SobolSequenceGenerator sobol = new SobolSequenceGenerator(space.dimensions());
    return Stream.generate(sobol::nextVector)
        // The first point is a corner, which for a normal lies far out in the tail.
        .skip(space.hasNormals() ? 1 : 0)
        .limit((long) points * points)
        .map(space::fromUnit)
        .toList();
  }

  /** Every combination of a value from each axis; the last varies fastest. */
  public static List<double[]> product(List<double[]> axes) {
    List<double[]> points = List.of(new double[0]);
    for (double[] axis : axes) {
      List<double[]> longer = new ArrayList<>();
      for (double[] point : points) {
        for (double value : axis) {
          double[] extended = Arrays.copyOf(point, point.length + 1);
          extended[point.length] = value;
          longer.add(extended);
        }
      }
      points = longer;
    }
    return points;
  }

  private static double[] axis(Normal normal, int points) {
    return IntStream.range(0, points)
        .mapToDouble(i -> normal.quantile((i + 0.5) / points))
        .distinct()
        .toArray();
  }

  private static double[] axis(Range range, int points) {
    int gaps = points - 1;
    // In this form 8 to 20 gives exactly the numbers that one types: 9.2, 10.4 and so on.
    return IntStream.rangeClosed(0, gaps)
        .mapToDouble(i -> range.clamp((range.low() * (gaps - i) + range.high() * i) / gaps))
        .distinct()
        .toArray();
  }
}

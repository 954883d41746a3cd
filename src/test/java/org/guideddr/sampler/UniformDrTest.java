package org.guideddr.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.guideddr.env.Range;
import org.guideddr.numeric.RandomStream;
import org.guideddr.testing.Counter;

class UniformDrTest {
  @Property(seed = "1")
  void staysWithinEachRange(
      @ForAll long seed,
      @ForAll @DoubleRange(min = -50, max = 50) double low,
      @ForAll @DoubleRange(max = 50) double width) {
    Sampler<double[]> sampler =
        new UniformDr(
            Counter.space(Map.of("pay", new Range(low, low + width), "length", new Range(2, 3))));
    List<Draw<double[]>> draws = sampler.proposeIteration(50, RandomStream.of(seed));
    assertThat(draws).hasSize(50);
    for (Draw<double[]> draw : draws) {
      assertThat(draw.configuration()[0]).isBetween(2.0, 3.0);
      assertThat(draw.configuration()[1]).isBetween(low, low + width);
    }
  }

  /** Pearson's test on a 5 by 5 grid, which dependent parameters would fail too. */
  @Property(seed = "2", tries = 10)
  void coversTheSpaceEvenly(@ForAll long seed) {
    Sampler<double[]> sampler =
        new UniformDr(Counter.space(Map.of("length", new Range(1, 6), "pay", new Range(0, 10))));
    int[] counts = new int[25];
    for (Draw<double[]> draw : sampler.proposeIteration(5000, RandomStream.of(seed))) {
      counts[5 * (int) (draw.configuration()[0] - 1) + (int) (draw.configuration()[1] / 2)]++;
    }
    double statistic = 0;
    for (int count : counts) {
      statistic += (count - 200.0) * (count - 200.0) / 200;
    }
    assertThat(statistic).as("chi-squared, 24 degrees of freedom, p = 1e-4").isLessThan(58.6);
  }

  @Example
  void withoutRandomizationItIsTheDefaultClampedIntoTheRange() {
    Sampler<double[]> sampler =
        new NoRandomization(
            Counter.space(Map.of("length", new Range(7, 9), "pay", new Range(0, 3))));
    assertThat(sampler.propose(RandomStream.of(1)).configuration()).containsExactly(7, 1);
  }
}

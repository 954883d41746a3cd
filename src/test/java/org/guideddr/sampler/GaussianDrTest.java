package org.guideddr.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.env.Environments;
import org.guideddr.env.Range;
import org.guideddr.numeric.RandomStream;
import org.guideddr.numeric.Statistics;
import org.hipparchus.distribution.continuous.NormalDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GaussianDrTest {
  private static double[] draws(double mean, double deviation) {
    ConfigurationSpace space =
        new ConfigurationSpace(
            Environments.named("hopper-dart"),
            Map.of("pitch_damping", mean),
            Map.of("pitch_damping", new Range(0, 50)),
            Map.of("pitch_damping", deviation));
    GaussianDr sampler = new GaussianDr(space);
    RandomStream random = RandomStream.of(1);
    return DoubleStream.generate(() -> sampler.propose(random).configuration()[0])
        .limit(20_000)
        .toArray();
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "1, 1", "20, 3"})
  void drawsANormalThatIsCutAndNotClipped(double mean, double deviation) {
    double cut = -mean / deviation;
    NormalDistribution standard = new NormalDistribution();
    double expected =
        mean + deviation * standard.density(cut) / (1 - standard.cumulativeProbability(cut));
    double[] values = draws(mean, deviation);
    assertThat(Statistics.mean(values)).isCloseTo(expected, within(0.02 * deviation));
    assertThat(Arrays.stream(values).min().orElseThrow()).isPositive();
  }

  @Test
  void twoDistributionsShareTheirLuck() {
    double[] narrow = draws(25, 1);
    assertThat(draws(25, 2))
        .containsExactly(Arrays.stream(narrow).map(x -> 25 + 2 * (x - 25)).toArray(), within(1e-9));
    assertThat(draws(3, 0)).containsOnly(3);
  }
}

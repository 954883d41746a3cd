package org.guideddr.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RandomStreamTest {
  private final RandomStream random = RandomStream.of(1);

  @Test
  void aDerivedStreamIgnoresWhatItsParentHasDrawn() {
    long first = random.derive("episode", 3).nextLong();
    random.nextGaussian();
    assertThat(random.derive("episode", 3).nextLong()).isEqualTo(first);
  }

  @Test
  void seedPurposeAndIndexEachChangeTheStream() {
    Stream<RandomStream> streams =
        Stream.of(
            random,
            random.derive("a", 0),
            random.derive("a", 1),
            random.derive("b", 0),
            random.derive("a").derive("b"),
            random.derive("b").derive("a"),
            RandomStream.of(0).derive("a", 1));
    assertThat(streams.map(RandomStream::nextLong)).doesNotHaveDuplicates();
  }

  @Test
  void gaussiansHaveTheMomentsOfIndependentStandardNormals() {
    double[] draws = DoubleStream.generate(random::nextGaussian).limit(100_000).toArray();
    double[] sums = new double[4];
    for (int i = 1; i < draws.length; i++) {
      double x = draws[i];
      sums[0] += x;
      sums[1] += x * x;
      sums[2] += x * x * x * x / 3;
      sums[3] += x * draws[i - 1];
    }
    assertThat(Arrays.stream(sums).map(sum -> sum / draws.length).toArray())
        .containsExactly(new double[] {0, 1, 1, 0}, within(0.03));
  }

  @Test
  void uniformFillsItsRangeAndNoMore() {
    var draws = DoubleStream.generate(() -> random.uniform(-2, 3)).limit(5000).summaryStatistics();
    assertThat(draws.getMin()).isBetween(-2.0, -1.99);
    assertThat(draws.getMax()).isBetween(2.99, 3.0);
    assertThat(random.uniform(0.1, 0.1)).isEqualTo(0.1);
  }

  @Test
  void shuffleGivesEveryOrderEquallyOften() {
    Map<String, Integer> counts = new TreeMap<>();
    for (int i = 0; i < 12_000; i++) {
      int[] values = {0, 1, 2};
      random.shuffle(values);
      counts.merge(Arrays.toString(values), 1, Integer::sum);
    }
    assertThat(counts.values()).hasSize(6).allMatch(count -> Math.abs(count - 2000) < 150);
  }
}

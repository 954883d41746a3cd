package org.guideddr.nn;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.guideddr.core.Workers;
import org.guideddr.nn.Shards.Loss;
import org.guideddr.numeric.Batches;
import org.guideddr.numeric.RandomStream;
import org.guideddr.numeric.Vectors;
import org.junit.jupiter.api.Test;

class ShardsTest {
  private static final int SIZE = 50;

  @Property(seed = "1", tries = 50)
  void countsEverySampleOnce(
      @ForAll @IntRange(max = SIZE) int count, @ForAll @IntRange(min = 1, max = 12) int chunk) {
    Loss<Integer> tally =
        (workspace, from, to, gradient) -> {
          assertThat(to - from).isBetween(1, chunk);
          for (int i = from; i < to; i++) {
            gradient[i]++;
          }
        };
    Shards<Integer> sum = new Shards<>(SIZE, chunk, Workers.serial(), n -> n);
    sum.sum(SIZE, tally);
    float[] counts = sum.sum(count, tally);
    for (int i = 0; i < SIZE; i++) {
      assertThat(counts[i]).isEqualTo(i < count ? 1 : 0);
    }
  }

  @Test
  void theThreadCountChangesNoBit() {
    assertThat(randomSum(1)).containsExactly(randomSum(2)).containsExactly(randomSum(3));
  }

  @Test
  void makesOnlyTheWorkspacesItNeeds() {
    AtomicInteger made = new AtomicInteger();
    Shards<Integer> sum = new Shards<>(SIZE, 10, Workers.serial(), n -> made.incrementAndGet());
    sum.forEach(10, (workspace, from, to) -> {});
    assertThat(made).hasValue(1);
    sum.forEach(1000, (workspace, from, to) -> {});
    assertThat(made).hasValue(8);
  }

  private static float[] randomSum(int threads) {
    Loss<Integer> noise =
        (workspace, from, to, gradient) ->
            Vectors.addScaled(gradient, 1, Batches.gaussians(SIZE, RandomStream.of(from)));
    try (Workers workers = new Workers(threads)) {
      return new Shards<>(SIZE, 3, workers, n -> n).sum(5000, noise);
    }
  }
}

package org.guideddr.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.guideddr.core.Workers;
import org.guideddr.nn.ShardedGradient.Loss;
import org.guideddr.numeric.Batches;
import org.guideddr.numeric.RandomStream;
import org.guideddr.numeric.Vectors;
import org.junit.jupiter.api.Test;

class ShardedGradientTest {
  private static final int SIZE = 50;

  @Property(seed = "1", tries = 50)
  void countsEverySampleOnce(
      @ForAll @IntRange(max = SIZE) int count, @ForAll @IntRange(min = 1, max = 12) int chunk) {
    Loss tally =
        (from, to, gradient) -> {
          assertThat(to - from).isBetween(1, chunk);
          for (int i = from; i < to; i++) {
            gradient[i]++;
          }
        };
    ShardedGradient sum = new ShardedGradient(SIZE, chunk, Workers.serial(), () -> tally);
    sum.sum(SIZE);
    float[] counts = sum.sum(count);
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
    ShardedGradient sum =
        new ShardedGradient(
            SIZE,
            10,
            Workers.serial(),
            () -> {
              made.incrementAndGet();
              return (from, to, gradient) -> {};
            });
    sum.sum(10);
    assertThat(made).hasValue(1);
    sum.sum(1000);
    assertThat(made).hasValue(8);
  }

  @Test
  void refusesAnEmptyChunk() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new ShardedGradient(SIZE, 0, Workers.serial(), () -> null));
  }

  private static float[] randomSum(int threads) {
    Loss noise =
        (from, to, gradient) ->
            Vectors.addScaled(gradient, 1, Batches.gaussians(SIZE, RandomStream.of(from)));
    try (Workers workers = new Workers(threads)) {
      return new ShardedGradient(SIZE, 3, workers, () -> noise).sum(5000);
    }
  }
}

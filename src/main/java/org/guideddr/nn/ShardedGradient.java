package org.guideddr.nn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.guideddr.core.Workers;
import org.guideddr.numeric.Vectors;

/**
 * Sums a loss's gradient over a batch, in parallel. Which samples are added to which depends only
 * on the batch and chunk sizes, so the thread count never changes a bit.
 */
public final class ShardedGradient {
  private static final int MAX_SHARDS = 8;

  /** A loss with its own workspace. One thread at a time calls it. */
  @FunctionalInterface
  public interface Loss {
    /** Adds the gradient of samples {@code from} (inclusive) to {@code to} (exclusive). */
    void addGradient(int from, int to, float[] gradient);
  }

  private record Shard(Loss loss, float[] gradient) {}

  private final int size;
  private final int chunk;
  private final Workers workers;
  private final Supplier<Loss> losses;
  private final List<Shard> shards = new ArrayList<>();

  /** Kept in fields, the job and its count, so that a sum allocates no closure. */
  private final IntConsumer job = this::sumShard;

  private int count;

  /** Sums gradients of {@code size} numbers, giving a loss at most {@code chunk} samples a call. */
  public ShardedGradient(int size, int chunk, Workers workers, Supplier<Loss> losses) {
    if (chunk < 1) {
      throw new IllegalArgumentException("a chunk cannot have " + chunk + " samples");
    }
    this.size = size;
    this.chunk = chunk;
    this.workers = workers;
    this.losses = losses;
  }

  /** The gradient over samples 0 to {@code count - 1}, in an array that the next call reuses. */
  public float[] sum(int count) {
    this.count = count;
    int used = Math.min(MAX_SHARDS, Math.max(0, count - 1) / chunk + 1);
    while (shards.size() < used) {
      shards.add(new Shard(losses.get(), new float[size]));
    }
    workers.run(used, job);
    float[] total = shards.get(0).gradient();
    for (int i = 1; i < used; i++) {
      Vectors.addScaled(total, 1, shards.get(i).gradient());
    }
    return total;
  }

  private void sumShard(int index) {
    Shard shard = shards.get(index);
    Arrays.fill(shard.gradient(), 0);
    for (long from = (long) index * chunk; from < count; from += (long) MAX_SHARDS * chunk) {
      shard.loss().addGradient((int) from, (int) Math.min(count, from + chunk), shard.gradient());
    }
  }
}

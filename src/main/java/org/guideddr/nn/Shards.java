package org.guideddr.nn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.guideddr.core.Workers;
import org.guideddr.numeric.Vectors;

/**
 * Works through a batch in chunks, in parallel. Which samples are added to which depends only on
 * the batch and chunk sizes, so the thread count never changes a bit.
 *
 * @param <W> a workspace, such as a {@link Pass}, that one thread at a time uses
 */
public final class Shards<W> {
  private static final int MOST_SHARDS = 8;

  /** Handles samples {@code from} up to, but not including, {@code to}. */
  @FunctionalInterface
  public interface Job<W> {
    void run(W workspace, int from, int to);
  }

  /** Adds the gradient of samples {@code from} up to {@code to} into {@code sum}. */
  @FunctionalInterface
  public interface Loss<W> {
    void addGradient(W workspace, int from, int to, float[] sum);
  }

  private record Shard<W>(W workspace, float[] sum) {}

  private final int gradientSize;
  private final int chunk;
  private final Workers workers;
  private final IntFunction<W> workspaces;
  private final List<Shard<W>> shards = new ArrayList<>();

  /** Makes each workspace, on first use, for the chunk size. */
  public Shards(int gradientSize, int chunk, Workers workers, IntFunction<W> workspaces) {
    this.gradientSize = gradientSize;
    this.chunk = chunk;
    this.workers = workers;
    this.workspaces = workspaces;
  }

  /** A chunk size that splits a batch only where each part is worth waking a thread for. */
  public static int chunkFor(Mlp network, int batch) {
    boolean worthSplitting = (long) network.parameterCount() * batch >= 4_000_000;
    int half = (batch + 15) / 16 * 8;
    return Math.min(256, worthSplitting ? half : batch);
  }

  /** Runs a job over samples 0 to {@code count - 1}. */
  public void forEach(int count, Job<W> job) {
    deal(count, false, (workspace, from, to, sum) -> job.run(workspace, from, to));
  }

  /** The gradient over samples 0 to {@code count - 1}, in an array that the next call reuses. */
  public float[] sum(int count, Loss<W> loss) {
    int used = deal(count, true, loss);
    float[] total = shards.get(0).sum();
    for (int i = 1; i < used; i++) {
      Vectors.addScaled(total, 1, shards.get(i).sum());
    }
    return total;
  }

  private int deal(int count, boolean clear, Loss<W> loss) {
    int used = Math.min(MOST_SHARDS, Math.max(0, count - 1) / chunk + 1);
    while (shards.size() < used) {
      shards.add(new Shard<>(workspaces.apply(chunk), new float[gradientSize]));
    }
    workers.run(
        used,
        index -> {
          Shard<W> shard = shards.get(index);
          if (clear) {
            Arrays.fill(shard.sum(), 0);
          }
          for (int from = index * chunk; from < count; from += MOST_SHARDS * chunk) {
            loss.addGradient(shard.workspace(), from, Math.min(count, from + chunk), shard.sum());
          }
        });
    return used;
  }
}

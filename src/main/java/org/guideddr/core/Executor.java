package org.guideddr.core;

import java.io.Serializable;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;

/**
 * Where independent tasks run: an experiment's runs, or a search's candidates. A task gives the
 * same result wherever it runs, and however often.
 */
public interface Executor extends AutoCloseable {
  /** Work that can be sent to another machine. Only tasks in flight are serialized, never files. */
  @FunctionalInterface
  interface Task<R extends Serializable> extends Serializable {
    R call();
  }

  /**
   * Runs tasks 0 to {@code count - 1}, and hands over each result as soon as it is there, in any
   * order and on any thread. Tasks are made only as there is room for them. If making, running or
   * handing over one throws, no more are started, and this throws too.
   */
  <R extends Serializable> void run(int count, IntFunction<Task<R>> tasks, ObjIntConsumer<R> done);

  /** Whether tasks run in this process, and so see its files. */
  boolean isLocal();

  @Override
  default void close() {}

  /** Runs tasks on these threads. */
  static Executor on(Workers workers) {
    return new Executor() {
      @Override
      public <R extends Serializable> void run(
          int count, IntFunction<Task<R>> tasks, ObjIntConsumer<R> done) {
        workers.run(count, i -> done.accept(tasks.apply(i).call(), i));
      }

      @Override
      public boolean isLocal() {
        return true;
      }
    };
  }
}

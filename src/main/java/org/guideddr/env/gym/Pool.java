package org.guideddr.env.gym;

import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Idle workers. Starting Python takes longer than most episodes, so each is used again. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Pool {
  private static final int MOST_IDLE_SECONDS = 120;

  /** Whoever removes a worker from here owns it. */
  private static final Deque<Worker> IDLE = new ConcurrentLinkedDeque<>();

  static {
    Worker.TIMER.scheduleWithFixedDelay(
        () -> close(worker -> worker.quietSeconds() > MOST_IDLE_SECONDS), 10, 10, TimeUnit.SECONDS);
    try {
      // Busy workers stay: after a signal, a run needs them to reach its checkpoint.
      Runtime.getRuntime().addShutdownHook(new Thread(() -> close(worker -> true)));
    } catch (IllegalStateException alreadyExiting) {
      // Workers also end by themselves, just after the JVM.
    }
  }

  private Pool() {}

  static Worker take(Order order) {
    for (Worker worker : List.copyOf(IDLE)) {
      if (worker.order().equals(order) && IDLE.remove(worker) && worker.isAlive()) {
        return worker;
      }
    }
    return new Worker(order);
  }

  static void give(Worker worker) {
    if (worker.isAlive()) {
      IDLE.push(worker);
    }
  }

  private static void close(Predicate<Worker> unwanted) {
    for (Worker worker : List.copyOf(IDLE)) {
      if (unwanted.test(worker) && IDLE.remove(worker)) {
        worker.close();
      }
    }
  }
}

package org.guideddr.cli;

import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.guideddr.core.Progress;
import org.jspecify.annotations.Nullable;

/** A progress bar that redraws itself on a terminal, and elsewhere adds a line now and then. */
final class ProgressDisplay implements Progress, AutoCloseable {
  private static final int TICKS = 1000;
  private static final int WIDTH = 79;

  private final boolean terminal = Boolean.getBoolean("gdr.terminal");
  private final String task;
  private final PrintWriter err;

  /** Made at the first news, so that an error in the input stands alone. */
  private @Nullable ProgressBar bar;

  private volatile boolean stopping;

  ProgressDisplay(String task, PrintWriter err) {
    this.task = task;
    this.err = err;
  }

  @Override
  public synchronized void update(double fraction, String note) {
    if (bar == null) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(TICKS)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(terminal ? 200 : 10_000)
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
              .build();
    }
    bar.stepTo((long) (fraction * TICKS)).setExtraMessage(note);
  }

  @Override
  public synchronized void warn(String message) {
    err.print(terminal && bar != null ? "\n" : "");
    Printout.say(err, message);
  }

  void requestStop() {
    stopping = true;
  }

  @Override
  public boolean stopRequested() {
    return stopping;
  }

  private void draw(String line) {
    err.print(terminal ? "\r" + line : line + "\n");
    err.flush();
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      err.print(terminal ? "\n" : "");
      err.flush();
    }
  }
}

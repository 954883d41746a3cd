package org.guideddr.testing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.guideddr.core.Progress;

/** Counts a job's steps, keeps its warnings, and asks it to stop after so many. */
public final class Watcher implements Progress {
  public final List<String> warnings = Collections.synchronizedList(new ArrayList<>());
  private final AtomicInteger steps = new AtomicInteger();
  private final int limit;

  public Watcher(int limit) {
    this.limit = limit;
  }

  public Watcher() {
    this(Integer.MAX_VALUE);
  }

  public int steps() {
    return steps.get();
  }

  @Override
  public void update(double fraction, String note) {
    steps.incrementAndGet();
  }

  @Override
  public void warn(String message) {
    warnings.add(message);
  }

  @Override
  public boolean stopRequested() {
    return steps() >= limit;
  }
}

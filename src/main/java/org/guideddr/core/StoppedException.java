package org.guideddr.core;

/** A job has stopped because it was {@linkplain Progress#stopRequested asked to}. It can resume. */
public final class StoppedException extends RuntimeException {
  public StoppedException() {
    super("stopped");
  }
}

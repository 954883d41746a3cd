package org.guideddr.core;

/** A simulator in another process raised an error, died or hung. The message names the cause. */
public final class SimulatorException extends RuntimeException {
  public SimulatorException(String message) {
    super(message);
  }
}

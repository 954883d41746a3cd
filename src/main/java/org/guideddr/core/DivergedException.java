package org.guideddr.core;

/** A number that feeds training is no longer finite. The message says which. */
public final class DivergedException extends RuntimeException {
  public DivergedException(String message) {
    super(message);
  }
}

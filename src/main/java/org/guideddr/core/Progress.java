package org.guideddr.core;

/** Hears how far a long job has come. It may be called from any thread. */
@FunctionalInterface
public interface Progress {
  /** Tells that this fraction, from 0 to 1, is done. */
  void update(double fraction, String note);

  /** Tells no one. */
  static Progress silent() {
    return (fraction, note) -> {};
  }
}

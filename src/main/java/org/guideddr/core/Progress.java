package org.guideddr.core;

/** Hears how a long job is going, and may stop it. It may be called from any thread. */
@FunctionalInterface
public interface Progress {
  /** Tells that this fraction, from 0 to 1, is done. */
  void update(double fraction, String note);

  /** Tells of something that went wrong, and that the job has got over. */
  default void warn(String message) {}

  /** Asked between steps. On a yes, the job saves its state and throws {@link StoppedException}. */
  default boolean stopRequested() {
    return false;
  }

  /** Tells no one. */
  static Progress silent() {
    return (fraction, note) -> {};
  }
}

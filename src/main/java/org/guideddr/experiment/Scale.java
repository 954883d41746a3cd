package org.guideddr.experiment;

/** The sizes at which the built-in experiments run. */
public enum Scale {
  /** What {@code mvn verify} trains. */
  QUICK,
  /** Enough seeds and steps for verdicts. */
  FULL,
  /** The thesis's own settings and size. */
  THESIS
}

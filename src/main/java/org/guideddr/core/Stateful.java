package org.guideddr.core;

/** Something that learns, and so must be saved for a run to continue where it stopped. */
public interface Stateful {
  /** Passes each changing field through {@code state}, which either saves or restores it. */
  void persist(State state);
}

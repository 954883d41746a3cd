package org.guideddr.search;

/** What is retrained for the fair score. */
public enum Arm {
  INITIAL("Initial distribution"),
  FOUND("Found distribution"),
  BEST("Best candidate"),
  WORST("Worst candidate"),
  NONE("No randomization"),
  TARGET("Trained in the target");

  private final String description;

  Arm(String description) {
    this.description = description;
  }

  public String description() {
    return description;
  }
}

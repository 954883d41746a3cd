package org.guideddr.report.chart;

/** How a series' line is drawn. */
public enum Style {
  SOLID,
  /** For published and reference curves. */
  DASHED
}

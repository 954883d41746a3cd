package org.guideddr.report.chart;

import java.util.List;

/** The series that share a pair of axes. The panels of a figure differ in title. */
public record Panel(String title, List<Series> series) {
  public Panel {
    series = List.copyOf(series);
  }
}

package org.guideddr.report.chart;

import java.util.List;

/**
 * One method's results.
 *
 * @param colour an index into the palette, which wraps; a method keeps its own across figures
 */
public record Series(String label, int colour, Style style, List<Point> points) {
  public Series {
    points = List.copyOf(points);
  }
}

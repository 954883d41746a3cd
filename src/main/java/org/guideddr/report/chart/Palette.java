package org.guideddr.report.chart;

import java.util.List;

/** The colour, marker and dashes of a series. */
final class Palette {
  // Okabe and Ito's set without its yellow, which is faint on white; then five of Paul Tol's.
  private static final List<String> COLOURS =
      List.of(
          "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#000000", "#882255",
          "#999933", "#332288", "#888888", "#117733");
  // R's symbol numbers for circle, triangle, square and diamond. Each serves three colours.
  private static final List<Integer> FILLED = List.of(21, 24, 22, 23);
  private static final List<Integer> HOLLOW = List.of(1, 2, 0, 5);

  private Palette() {}

  static String colour(Series series) {
    return COLOURS.get(Math.floorMod(series.colour(), COLOURS.size()));
  }

  static double marker(Series series) {
    List<Integer> markers = series.style() == Style.DASHED ? HOLLOW : FILLED;
    return markers.get(Math.floorMod(series.colour(), COLOURS.size()) / 3);
  }

  static String dashes(Series series) {
    return series.style() == Style.DASHED ? "dashed" : "solid";
  }
}

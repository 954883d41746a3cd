package org.guideddr.report.chart;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;

/** Grids of coloured cells. */
final class HeatMap {
  // More shades than the eye tells apart, yet few enough for cells to share a path.
  private static final int SHADES = 64;

  private HeatMap() {}

  static String draw(Labels labels, String valueLabel, List<Cell> cells) {
    List<String> panels = cells.stream().map(Cell::panel).distinct().toList();
    Plot plot = new Plot(labels, panels, Plot.WIDTH - 200);
    List<Cell> finite =
        cells.stream().filter(cell -> Double.isFinite(cell.x() + cell.y() + cell.value())).toList();
    DoubleSummaryStatistics values = finite.stream().mapToDouble(Cell::value).summaryStatistics();
    double least = values.getMin();
    double shade = (values.getMax() - least) / (SHADES - 1);
    Table grid = new Table();
    for (Cell cell : finite) {
      double fill = shade > 0 ? least + shade * Math.rint((cell.value() - least) / shade) : least;
      grid.add(plot.standIn(cell.panel()), Map.of("x", cell.x(), "y", cell.y(), "fill", fill));
    }
    plot.layer("raster", grid, Map.of());
    plot.scale(
        "fill", Map.of("scale_mapper_kind", "color_cmap", "name", Text.wrap(valueLabel, 100)));
    plot.scale("x", Map.of("expand", List.of(0, 0)));
    plot.scale("y", Map.of("expand", List.of(0, 0)));
    plot.theme("panel_grid", "blank");
    DoubleSummaryStatistics xs = finite.stream().mapToDouble(Cell::x).summaryStatistics();
    plot.abbreviateX(xs.getMax() - xs.getMin());
    return plot.render(Plot.WIDTH, panels.size() > 1 ? 60 + 200 * plot.rows() : 420, true, true);
  }
}

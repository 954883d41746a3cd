package org.guideddr.report.chart;

/** The value of the heat map cell that is centred on {@code (x, y)} in the named panel. */
public record Cell(String panel, double x, double y, double value) {}

package org.guideddr.report.chart;

/** An estimate {@code y} at {@code x}, in an interval. Without one, both ends equal {@code y}. */
public record Point(double x, double y, double low, double high) {}

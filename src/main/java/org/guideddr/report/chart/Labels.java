package org.guideddr.report.chart;

/** A figure's title, caption and axis names. All are plain text, and any may be empty. */
public record Labels(String title, String caption, String x, String y) {}

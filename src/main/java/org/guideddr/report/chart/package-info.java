/** Data to SVG figures. Needs no fonts, and the same data always gives the same bytes. */
package org.guideddr.report.chart;

/** An episode to an animated GIF. Needs no display and no fonts. */
package org.guideddr.report.replay;

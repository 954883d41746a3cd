/** The front door: {@link org.guideddr.GuidedDr} trains, evaluates and reproduces. */
package org.guideddr;

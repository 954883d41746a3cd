/** Kernels and random streams that give the same bits on every machine. */
package org.guideddr.numeric;

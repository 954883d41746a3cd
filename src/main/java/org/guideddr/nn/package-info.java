/**
 * Networks, their gradients and Adam. A network is only a shape: its parameters are a flat array
 * that the caller owns, so adapting or averaging them is plain arithmetic.
 */
package org.guideddr.nn;

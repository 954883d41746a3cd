/** The training loop, rollouts and evaluation. */
package org.guideddr.training;

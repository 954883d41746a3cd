/** Four samplers from beyond the thesis. They use only what a user's own sampler can. */
package org.guideddr.sampler.newer;

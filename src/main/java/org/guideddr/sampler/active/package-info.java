/** Active Domain Randomization: a second learner that seeks out what the agent finds hard. */
package org.guideddr.sampler.active;

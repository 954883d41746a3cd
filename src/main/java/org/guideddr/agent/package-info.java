/** Learners and the policies that they produce. A learner does not know what it is learning. */
package org.guideddr.agent;

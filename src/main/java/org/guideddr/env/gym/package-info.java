/** The bridge to Gymnasium: Python processes that each step a batch of environments. */
package org.guideddr.env.gym;

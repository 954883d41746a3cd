/** Which configuration to train on next. */
package org.guideddr.sampler;

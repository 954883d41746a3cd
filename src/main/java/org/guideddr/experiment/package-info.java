/** From what a user asks for to runs, and the files that runs leave. */
package org.guideddr.experiment;

/** Arguments in, exit code out. */
package org.guideddr.cli;

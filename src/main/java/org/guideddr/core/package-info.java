/** The few small types that all packages share: settings, saved state, threads, errors. */
package org.guideddr.core;

/**
 * What every sampler and environment promises, as jqwik tests to inherit. This package is published
 * with the classifier {@code contract}, and needs only guided-dr and jqwik.
 */
package org.guideddr.contract;

package org.guideddr.numeric;

import net.jqwik.api.lifecycle.LifecycleContext;
import net.jqwik.api.lifecycle.SkipExecutionHook;

/**
 * Skips a property that needs the vector module; jqwik would fail one whose assumption is false.
 */
final class SkipWithoutVectors implements SkipExecutionHook {
  @Override
  public SkipResult shouldBeSkipped(LifecycleContext context) {
    return Vectors.accelerated() ? SkipResult.doNotSkip() : SkipResult.skip("no vector module");
  }
}

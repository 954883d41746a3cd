package org.guideddr.contract;

/** Assertions, so that the kit needs no library for them. */
final class Promise {
  private Promise() {}

  static void check(boolean kept, String broken) {
    if (!kept) {
      throw new AssertionError(broken);
    }
  }
}

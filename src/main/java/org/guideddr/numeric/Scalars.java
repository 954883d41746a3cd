package org.guideddr.numeric;

/** What {@link Math} lacks on JDK 17. */
public final class Scalars {
  private Scalars() {}

  /** The nearest value within the bounds. NaN stays NaN. */
  public static double clip(double value, double low, double high) {
    return Math.max(low, Math.min(high, value));
  }

  /** The same in single precision. */
  public static float clip(float value, float low, float high) {
    return Math.max(low, Math.min(high, value));
  }
}

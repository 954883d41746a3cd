package org.guideddr.physics;

/**
 * An angle with its sine and cosine. Those of {@link Math} may differ between platforms, and the
 * portable ones are slow and allocate, so these come from Taylor series.
 */
public final class Rotation {
  // The first part of pi/2 has 33 bits, so that its product with a count of quarters is exact.
  private static final double QUARTER_TURN_HEAD = 0x1.921fb544p0;
  private static final double QUARTER_TURN_TAIL = 0x1.0b4611a626331p-34;

  private double angle;
  private double sin;
  private double cos = 1;

  public double angle() {
    return angle;
  }

  public double sin() {
    return sin;
  }

  public double cos() {
    return cos;
  }

  /** Within 1e-15 of the true values for angles up to a million. */
  public void set(double angle) {
    this.angle = angle;
    if (Math.abs(angle) < Math.PI / 4) {
      sin = sinNearZero(angle);
      cos = cosNearZero(angle);
      return;
    }
    double quarters = Math.rint(angle * (2 / Math.PI));
    double rest = angle - quarters * QUARTER_TURN_HEAD - quarters * QUARTER_TURN_TAIL;
    double s = sinNearZero(rest);
    double c = cosNearZero(rest);
    long quadrant = (long) quarters;
    double sign = (quadrant & 2) == 0 ? 1 : -1;
    sin = sign * ((quadrant & 1) == 0 ? s : c);
    cos = sign * ((quadrant & 1) == 0 ? c : -s);
  }

  // Both series are summed in pairs of terms (Estrin's scheme), which the CPU can overlap.
  private static double sinNearZero(double x) {
    double x2 = x * x;
    double x4 = x2 * x2;
    double low = 1 - x2 * (1 / 6.0) + x4 * (1 / 120.0 - x2 * (1 / 5040.0));
    double high = 1 / 362880.0 - x2 * (1 / 39916800.0);
    double highest = 1 / 6227020800.0 - x2 * (1 / 1307674368000.0);
    return x * (low + x4 * x4 * (high + x4 * highest));
  }

  private static double cosNearZero(double x) {
    double x2 = x * x;
    double x4 = x2 * x2;
    double low = 1 - x2 * 0.5 + x4 * (1 / 24.0 - x2 * (1 / 720.0));
    double high = 1 / 40320.0 - x2 * (1 / 3628800.0);
    double highest = 1 / 479001600.0 - x2 * (1 / 87178291200.0) + x4 * (1 / 20922789888000.0);
    return low + x4 * x4 * (high + x4 * highest);
  }
}

package org.guideddr.sampler.active;

/**
 * One step of one particle through the configuration space. It tags the draw at its end. Points are
 * in the cube from -1 to 1.
 *
 * @param number how many moves this particle made before
 */
public record Move(int particle, long number, float[] from, float[] action, float[] to) {
  /** Where it ends, in the unit cube. */
  double[] unitPoint() {
    double[] point = new double[to.length];
    for (int i = 0; i < point.length; i++) {
      point[i] = (to[i] + 1.0) / 2;
    }
    return point;
  }
}

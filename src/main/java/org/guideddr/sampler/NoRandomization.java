package org.guideddr.sampler;

import org.guideddr.env.ConfigurationSpace;
import org.guideddr.numeric.RandomStream;

/** Always the reference configuration: the baseline, each policy of the oracle, and pretraining. */
public final class NoRandomization implements Sampler<double[]> {
  private final double[] reference;

  public NoRandomization(ConfigurationSpace space) {
    this.reference = space.reference();
  }

  @Override
  public Draw<double[]> propose(RandomStream random) {
    return Draw.of(reference);
  }

  @Override
  public void observe(Draw<double[]> draw, Outcome outcome) {}

  /** Registers {@code none}. */
  public static final class Provider implements SamplerProvider {
    @Override
    public String name() {
      return "none";
    }

    @Override
    public String description() {
      return "No randomization: always the reference configuration";
    }

    @Override
    public Sampler<?> create(Context context) {
      return new NoRandomization(context.space());
    }
  }
}

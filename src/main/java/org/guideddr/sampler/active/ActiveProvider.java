package org.guideddr.sampler.active;

import java.util.List;
import org.guideddr.agent.Ensemble;
import org.guideddr.core.Section;
import org.guideddr.core.Settings;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.env.Environment;
import org.guideddr.sampler.Sampler;
import org.guideddr.sampler.SamplerProvider;

/** Registers {@code active}, and builds it from any DR policy and any DR reward. */
public class ActiveProvider implements SamplerProvider {
  @Override
  public String name() {
    return "active";
  }

  @Override
  public String description() {
    return "Active DR (Algorithm 2) as the thesis improved it: SAC and the return gap";
  }

  @Override
  public final List<Section<?>> sections() {
    return List.of(ActiveSettings.SECTION, Discriminator.Settings.SECTION);
  }

  @Override
  public final Sampler<?> create(Context context) {
    ConfigurationSpace space = context.space();
    space.requireDimensions(name());
    ActiveSettings settings = ActiveSettings.SECTION.read(context.settings());
    Environment environment = space.environment();
    DrReward reward =
        switch (settings.reward()) {
          case RETURN_GAP -> DrReward.returnGap();
          case DISCRIMINATOR ->
              new Discriminator(
                  Discriminator.Settings.SECTION.read(context.settings()),
                  environment.observationSize(),
                  environment.actionSize(),
                  context.random().derive("discriminator"));
        };
    Ensemble learners =
        settings.policy().create(settings, space.dimensions(), context.random(), context.workers());
    DrPolicy policy = new DrPolicy(settings, space.dimensions(), learners);
    return new ActiveDr(settings, space, context.threshold(), policy, reward);
  }

  /** Registers {@code active-original}: the same algorithm with other defaults. */
  public static final class Original extends ActiveProvider {
    @Override
    public String name() {
      return "active-original";
    }

    @Override
    public String description() {
      return "Active DR with its original parts: A2C-SVPG and the discriminator";
    }

    @Override
    public Settings defaults() {
      return Settings.parse(
          "active.policy=a2c-svpg", "active.reward=discriminator", "active.pretraining=off");
    }
  }
}

package org.guideddr.sampler.active;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.guideddr.env.Episode;
import org.guideddr.numeric.RandomStream;
import org.guideddr.sampler.Outcome;

/** Table 7.1's cases, on a point mass whose engine has a given strength. */
class DiscriminatorTest {
  /** The agent's throttle is noise plus {@code gain} times the throttle that would hover. */
  private static Episode fly(
      double engine, double gain, int length, int sameUntil, RandomStream random) {
    Episode episode = new Episode(1, 1);
    episode.begin(new float[1]);
    for (int t = 0; t < length; t++) {
      double strength = t < sameUntil ? 2 : engine;
      float throttle = (float) (gain / strength + random.uniform(0.1, 0.4));
      episode.add(new float[] {throttle}, 0, new float[] {(float) (strength * throttle - 1)});
    }
    return episode;
  }

  /** The score on fresh episodes after 15 iterations, against a reference engine of 2. */
  private static double score(
      long seed, String rate, double engine, boolean agentLearns, int sameUntil) {
    RandomStream random = RandomStream.of(seed);
    Discriminator discriminator =
        new Discriminator(
            Discriminator.Settings.SECTION.of(
                "hidden=16,16", "batch=128", "steps=20", "learning_rate=" + rate),
            1,
            1,
            random);
    double reward = 0;
    for (int iteration = 1; iteration <= 15; iteration++) {
      double gain = agentLearns ? 0.5 * iteration / 15 : 0;
      // Unequal lengths, which must not tip the guess.
      reward =
          discriminator.of(
              new Outcome(
                  List.of(fly(engine, gain, 400, sameUntil, random)),
                  List.of(fly(2, gain, 1200, 0, random)),
                  0));
      assertThat(reward)
          .isCloseTo(
              Math.log(2 * discriminator.diagnostics().get("discriminator_score")), within(1e-12));
      discriminator.learn(random);
    }
    return Math.exp(reward) / 2;
  }

  @Property(seed = "1", tries = 5)
  void staysNearOneHalfOnIdenticalEnvironments(@ForAll long seed) {
    assertThat(score(seed, "0.01", 2, false, 0)).isCloseTo(0.5, within(0.05));
  }

  @Property(seed = "2", tries = 5)
  void untrainedItCannotTell(@ForAll long seed) {
    assertThat(score(seed, "0", 1, true, 0)).isCloseTo(0.5, within(0.15));
  }

  @Property(seed = "3", tries = 5)
  void separatesDifferentEnvironmentsUnderAFixedAgent(@ForAll long seed) {
    assertThat(score(seed, "0.01", 1, false, 0)).isGreaterThan(0.9);
  }

  /** The thesis's objection: the agent has made up for its engine, and is told apart no less. */
  @Property(seed = "4", tries = 5)
  void stillSeparatesThemAsTheAgentAdapts(@ForAll long seed) {
    assertThat(score(seed, "0.01", 1, true, 0)).isGreaterThan(0.9);
  }

  @Property(seed = "5", tries = 5)
  void learnsFromAllOfAnEpisodeAndNotOnlyItsStart(@ForAll long seed) {
    assertThat(score(seed, "0.01", 1, false, 100)).isGreaterThan(0.75);
  }
}

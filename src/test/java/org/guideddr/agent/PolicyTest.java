package org.guideddr.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.guideddr.core.Settings;
import org.guideddr.nn.Activation;
import org.guideddr.nn.Mlp;
import org.guideddr.numeric.RandomStream;
import org.junit.jupiter.api.Test;

class PolicyTest {
  /** Its mean action is its normalized observation. */
  private static Policy passing(float... logStd) {
    float[] parameters = Arrays.copyOf(new float[] {1, 0}, 2 + logStd.length);
    System.arraycopy(logStd, 0, parameters, 2, logStd.length);
    return new Policy(
        new Mlp(1, List.of(), 1, Activation.TANH),
        parameters,
        Policy.Output.CLIP,
        new Normalizer(new float[] {3}, new float[] {2}, 4));
  }

  private static float act(Policy policy, float observation) {
    float[][] action = new float[1][1];
    policy
        .actor(1, true)
        .act(1, new float[][] {{observation}}, new RandomStream[] {RandomStream.of(1)}, action);
    return action[0][0];
  }

  @Test
  void centresScalesAndClipsWhatItSees() {
    assertThat(Stream.of(4f, 100f, -100f).map(seen -> act(passing(), seen)))
        .containsExactly(0.5f, 4f, -4f);
    assertThat(act(passing().unnormalized(), 100)).isEqualTo(100);
    assertThat(passing().unnormalized().normalizer().isIdentity()).isTrue();
    assertThat(passing().normalizer().isIdentity()).isFalse();
  }

  @Test
  void samplesOnlyIfItHasADeviation() {
    assertThat(passing().isStochastic()).isFalse();
    assertThat((double) act(passing(-1), 4))
        .isCloseTo(0.5 + Math.exp(-1) * RandomStream.of(1).nextGaussian(), within(1e-6));
  }

  @Test
  void refusesAnUnknownSettingOfAdaptation() {
    assertThatThrownBy(() -> passing(0).withAdaptation(Settings.parse("adaptation.stepsize=1")))
        .hasMessageContaining("adaptation.step_size");
  }
}

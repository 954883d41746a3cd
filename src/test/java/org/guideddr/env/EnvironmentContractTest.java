package org.guideddr.env;

import static org.assertj.core.api.Assertions.assertThat;
import static org.guideddr.env.Playthrough.nominal;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.guideddr.numeric.RandomStream;
import org.guideddr.testing.Dial;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What every environment promises. One that is added to the service file is tested here too. */
@ParameterizedClass
@MethodSource("environments")
class EnvironmentContractTest {
  private final Environment environment;

  EnvironmentContractTest(Environment environment) {
    this.environment = environment;
  }

  static Stream<Named<Environment>> environments() {
    return Environments.all().stream()
        .filter(e -> !(e instanceof Dial))
        .map(e -> Named.of(e.name(), e));
  }

  @Test
  void nominalValuesAndDefaultRangesAreAllowed() {
    List<Parameter> parameters = environment.parameters();
    assertThat(parameters).extracting(Parameter::name).doesNotHaveDuplicates();
    assertThat(parameters)
        .extracting(Parameter::name)
        .containsAll(environment.defaultRanges().keySet());
    for (Parameter parameter : parameters) {
      Range allowed = parameter.allowed();
      Range range = environment.defaultRanges().getOrDefault(parameter.name(), allowed);
      assertThat(List.of(parameter.nominal(), range.low(), range.high()))
          .allMatch(allowed::contains);
    }
  }

  @Test
  void anEpisodeOwesNothingToEarlierEpisodesOrTheirParameters() {
    Playthrough used = new Playthrough(environment);
    RandomStream random = RandomStream.of(1);
    for (int seed = 0; seed < 10; seed++) {
      trace(used, anyParameters(random), seed + 100);
      assertThat(trace(used, nominal(environment), seed))
          .isEqualTo(trace(nominal(environment), seed));
    }
  }

  @Test
  void parametersNeverCompound() {
    double[] parameters = nudged();
    double[] given = parameters.clone();
    Playthrough play = new Playthrough(environment);
    double[] first = trace(play, parameters, 1);
    assertThat(trace(play, parameters, 1)).isEqualTo(first);
    assertThat(parameters).isEqualTo(given);
  }

  @Test
  void everyParameterAndTheSeedChangeTheTrajectory() {
    // Some act only through others, so all are moved, and then each is put back.
    assertThat(trace(nudged(), 2)).isNotEqualTo(trace(nudged(), 1));
    for (int i = 0; i < environment.parameters().size(); i++) {
      double[] parameters = nudged();
      parameters[i] = nominal(environment)[i];
      assertThat(
              IntStream.range(0, 300)
                  .anyMatch(seed -> !Arrays.equals(trace(parameters, seed), trace(nudged(), seed))))
          .as(environment.parameters().get(i).name())
          .isTrue();
    }
  }

  @Test
  void theNumberOfDrawsDependsOnNeitherParametersNorActions() {
    RandomStream random = RandomStream.of(2);
    long[] nextDraws = new long[20];
    for (int i = 0; i < nextDraws.length; i++) {
      RandomStream draws = RandomStream.of(3);
      Playthrough play = new Playthrough(environment).reset(anyParameters(random), draws);
      act(play, random);
      play.step();
      nextDraws[i] = draws.nextLong();
    }
    assertThat(nextDraws).containsOnly(nextDraws[0]);
  }

  @Test
  void allStaysFiniteThroughoutTheAllowedRanges() {
    RandomStream random = RandomStream.of(4);
    for (int seed = 0; seed < 300; seed++) {
      double[] parameters = anyParameters(random);
      assertThat(Arrays.stream(trace(parameters, seed)).allMatch(Double::isFinite))
          .as("seed %d at %s", seed, Arrays.toString(parameters))
          .isTrue();
    }
  }

  @Test
  void aStepAllocatesNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Playthrough play = new Playthrough(environment);
    double[] parameters = nudged();
    trace(play, parameters, 1); // Loads the classes.
    play.reset(parameters, RandomStream.of(1));
    long before = threads.getCurrentThreadAllocatedBytes();
    while (!play.isOver()) {
      play.step();
    }
    // The smallest object has 16 bytes. The JIT may make a few when it compiles.
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(16L * play.length);
  }

  /** Each is a little off its nominal value. */
  private double[] nudged() {
    return environment.parameters().stream()
        .mapToDouble(
            p ->
                0.99 * p.nominal()
                    + 0.01
                        * (p.nominal() < p.allowed().high()
                            ? p.allowed().high()
                            : p.allowed().low()))
        .toArray();
  }

  /** Each is at an end of its range, nominal, or anywhere. */
  private double[] anyParameters(RandomStream random) {
    return environment.parameters().stream()
        .mapToDouble(
            parameter ->
                switch (random.nextInt(4)) {
                  case 0 -> parameter.allowed().low();
                  case 1 -> parameter.allowed().high();
                  case 2 -> parameter.nominal();
                  default -> parameter.allowed().at(random.nextDouble());
                })
        .toArray();
  }

  private void act(Playthrough play, RandomStream random) {
    for (int i = 0; i < play.action.length; i++) {
      play.action[i] = (float) (environment.actionBound() * random.uniform(-1, 1));
    }
  }

  private double[] trace(double[] parameters, int seed) {
    return trace(new Playthrough(environment), parameters, seed);
  }

  /** An episode's observations and rewards. Its random actions last longer for some seeds. */
  private double[] trace(Playthrough play, double[] parameters, int seed) {
    DoubleStream.Builder trace = DoubleStream.builder();
    RandomStream actions = RandomStream.of(seed).derive("actions");
    int hold = 1 << (seed % 11);
    play.reset(parameters, RandomStream.of(seed));
    while (true) {
      for (float value : play.observation) {
        trace.add(value);
      }
      if (play.isOver()) {
        return trace.build().toArray();
      }
      if (play.length % hold == 0) {
        act(play, actions);
      }
      trace.add(play.step());
    }
  }
}

package org.guideddr.env;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;
import org.guideddr.contract.EnvironmentContract;
import org.guideddr.numeric.RandomStream;
import org.guideddr.testing.Contracts;
import org.guideddr.testing.Dial;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class EnvironmentContractTest {
  static Stream<String> names() {
    return Environments.all().stream().filter(e -> !(e instanceof Dial)).map(Environment::name);
  }

  @ParameterizedTest
  @MethodSource("names")
  void everyEnvironmentKeepsIt(String name) {
    assertThat(Contracts.failures(new EnvironmentContract(name) {})).isEmpty();
  }

  /** So two configurations on one stream meet the same luck throughout. */
  @ParameterizedTest
  @MethodSource("names")
  void theNumberOfDrawsDependsOnNeitherParametersNorActions(String name) {
    Environment environment = Environments.named(name);
    RandomStream random = RandomStream.of(2);
    long[] nextDraws = new long[20];
    for (int i = 0; i < nextDraws.length; i++) {
      RandomStream draws = RandomStream.of(3);
      double[] parameters =
          environment.parameters().stream()
              .mapToDouble(
                  p -> random.nextBoolean() ? p.nominal() : p.allowed().at(random.nextDouble()))
              .toArray();
      Playthrough play = new Playthrough(environment).reset(parameters, draws);
      IntStream.range(0, play.action.length)
          .forEach(a -> play.action[a] = (float) random.uniform(-1, 1));
      play.step();
      nextDraws[i] = draws.nextLong();
    }
    assertThat(nextDraws).containsOnly(nextDraws[0]);
  }

  @ParameterizedTest
  @MethodSource("names")
  void aStepAllocatesNothing(String name) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Environment environment = Environments.named(name);
    Playthrough play = new Playthrough(environment);
    long allocated = 0;
    // The first round loads the classes.
    for (int round = 0; round < 2; round++) {
      play.reset(Playthrough.nominal(environment), RandomStream.of(1));
      long before = threads.getCurrentThreadAllocatedBytes();
      while (!play.isOver()) {
        play.step();
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    }
    // The smallest object has 16 bytes. The JIT may make a few when it compiles.
    assertThat(allocated).isLessThan(16L * play.length);
  }

  @ParameterizedTest
  @CsvSource({
    "default, nominalValuesAndDefaultRangesAreAllowed",
    "memory, anEpisodeOwesNothingToEarlierOnes",
    "scribble, resetLeavesItsParametersAlone",
    "deaf, everyParameterChangesSomeEpisode",
    "pole, allStaysFiniteThroughoutTheAllowedRanges"
  })
  void aBrokenEnvironmentIsCaught(String fault, String check) {
    Environment broken =
        new Dial() {
          @Override
          public List<Parameter> parameters() {
            return List.of(
                new Parameter("goal", fault.equals("default") ? 5 : 0.5, new Range(0, 1), ""));
          }

          @Override
          public Simulator newSimulator() {
            return new Broken(fault);
          }
        };
    assertThat(Contracts.failures(new EnvironmentContract(broken) {})).containsOnlyKeys(check);
  }

  private static final class Broken implements Simulator {
    private final String fault;
    private double goal;

    Broken(String fault) {
      this.fault = fault;
    }

    @Override
    public void reset(double[] parameters, UniformRandomProvider random, float[] observation) {
      goal = parameters[0] + (fault.equals("memory") ? goal : 0);
      parameters[0] += fault.equals("scribble") ? 1 : 0;
    }

    @Override
    public double step(float[] action, float[] observation) {
      return fault.equals("deaf") ? 0 : fault.equals("pole") ? 1 / goal : goal;
    }

    @Override
    public boolean terminated() {
      return false;
    }
  }
}

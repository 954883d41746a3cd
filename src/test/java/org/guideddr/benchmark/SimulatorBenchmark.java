package org.guideddr.benchmark;

import java.util.concurrent.TimeUnit;
import org.guideddr.env.Environment;
import org.guideddr.env.Environments;
import org.guideddr.env.LanderPilot;
import org.guideddr.env.Playthrough;
import org.guideddr.numeric.RandomStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Steps a second on the stock lander, with the pilot and the resets included. */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@OutputTimeUnit(TimeUnit.SECONDS)
public class SimulatorBenchmark {
  private final Environment lander = Environments.named("lunar-lander");
  private final double[] parameters = Playthrough.nominal(lander);
  private final RandomStream random = RandomStream.of(0);
  private final Playthrough play = new Playthrough(lander).reset(parameters, random);

  @Benchmark
  public double landerStep() {
    return step(LanderPilot.HEURISTIC);
  }

  /** Most of these steps are on the ground, where the solver has the most to do. */
  @Benchmark
  public double groundedLanderStep() {
    return step(LanderPilot.RESTLESS);
  }

  private double step(LanderPilot pilot) {
    if (play.isOver()) {
      play.reset(parameters, random);
    }
    pilot.act(play.observation, play.action);
    return play.step();
  }
}

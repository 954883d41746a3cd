package org.guideddr.testing;

import java.util.List;
import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.env.Environment;
import org.guideddr.env.Parameter;
import org.guideddr.env.Range;
import org.guideddr.env.Simulator;

/**
 * A task whose episodes can be read at a glance. It observes (step, the episode's lucky number, the
 * last action applied), pays {@code pay} a step, and ends after {@code length} steps.
 */
public class Counter implements Environment {
  public static final int HORIZON = 12;

  @Override
  public List<Parameter> parameters() {
    return List.of(
        new Parameter("length", 5, new Range(1, 100), "steps until it ends"),
        new Parameter("pay", 1, new Range(-100, 100), "reward per step"));
  }

  public static ConfigurationSpace space(Map<String, Range> ranges) {
    return new ConfigurationSpace(new Counter(), Map.of(), ranges);
  }

  @Override
  public String name() {
    return "counter";
  }

  @Override
  public String description() {
    return "Counts steps";
  }

  @Override
  public int observationSize() {
    return 3;
  }

  @Override
  public int actionSize() {
    return 1;
  }

  @Override
  public double actionBound() {
    return 2;
  }

  @Override
  public int horizon() {
    return HORIZON;
  }

  @Override
  public double successThreshold() {
    return 8;
  }

  @Override
  public Map<String, Range> defaultRanges() {
    return Map.of();
  }

  @Override
  public Simulator newSimulator() {
    return new Simulator() {
      private double[] values;
      private float luck;
      private int step;

      @Override
      public void reset(double[] parameters, UniformRandomProvider random, float[] observation) {
        values = parameters;
        luck = random.nextFloat();
        step = 0;
        System.arraycopy(new float[] {0, luck, 0}, 0, observation, 0, 3);
      }

      @Override
      public double step(float[] action, float[] observation) {
        System.arraycopy(new float[] {++step, luck, action[0]}, 0, observation, 0, 3);
        return values[1];
      }

      @Override
      public boolean terminated() {
        return step >= values[0];
      }
    };
  }
}

package org.guideddr.core;

import java.lang.reflect.Array;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * Named numbers on their way to or from storage. One method, {@link Stateful#persist}, serves both
 * directions, so saving and restoring cannot drift apart:
 *
 * <pre>{@code
 * draws = state.keep("draws", draws);
 * state.keep("bounds", bounds);
 * }</pre>
 */
public final class State {
  private final Map<String, Object> arrays;
  private final String prefix;
  private final boolean restoring;

  private State(Map<String, Object> arrays, String prefix, boolean restoring) {
    this.arrays = arrays;
    this.prefix = prefix;
    this.restoring = restoring;
  }

  /** A copy of all that {@code source} keeps. */
  public static State of(Stateful source) {
    State state = new State(new TreeMap<>(), "", false);
    source.persist(state);
    return state;
  }

  /** The saved float, double and long arrays, by their dotted names. */
  public Map<String, Object> arrays() {
    return Collections.unmodifiableMap(arrays);
  }

  /** Writes this state into an object that was built with the same settings as its source. */
  public void restore(Stateful target) {
    target.persist(new State(arrays, prefix, true));
  }

  /** Keeps a part's state under its own name. */
  public void keep(String name, Stateful part) {
    part.persist(new State(arrays, prefix + name + ".", restoring));
  }

  /** Saves the array, or overwrites its elements. */
  public void keep(String name, float[] values) {
    exchange(name, values, values.clone());
  }

  /** Saves the array, or overwrites its elements. */
  public void keep(String name, double[] values) {
    exchange(name, values, values.clone());
  }

  /** Saves and returns the value, or returns the saved one. */
  public double keep(String name, double value) {
    double[] box = {value};
    keep(name, box);
    return box[0];
  }

  /** Saves and returns the value, or returns the saved one. */
  public long keep(String name, long value) {
    long[] box = {value};
    exchange(name, box, box.clone());
    return box[0];
  }

  /** Saves and returns the value, or returns the saved one. */
  public int keep(String name, int value) {
    return Math.toIntExact(keep(name, (long) value));
  }

  private void exchange(String name, Object array, Object copy) {
    String key = prefix + name;
    if (!restoring) {
      if (arrays.put(key, copy) != null) {
        throw new IllegalStateException("state '" + key + "' is kept twice");
      }
      return;
    }
    Object saved = arrays.get(key);
    int length = Array.getLength(array);
    if (saved == null || !array.getClass().isInstance(saved) || Array.getLength(saved) != length) {
      throw new InvalidInputException("saved state has no '" + key + "' of length " + length);
    }
    System.arraycopy(saved, 0, array, 0, length);
  }
}

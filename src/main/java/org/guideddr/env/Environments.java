package org.guideddr.env;

import java.util.Collection;
import java.util.List;
import java.util.ServiceLoader;
import org.guideddr.core.InvalidInputException;
import org.guideddr.env.gym.Gymnasium;

/** Finds environments by name: ours, and any that a jar on the class path lists as a service. */
public final class Environments {
  private Environments() {}

  /** Every environment, in the order that the service files list them. */
  public static List<Environment> all() {
    return ServiceLoader.load(Environment.class).stream().map(ServiceLoader.Provider::get).toList();
  }

  /** The environment with this name; any other name is refused with the nearest valid one. */
  public static Environment named(String name) {
    return named(name, List.of());
  }

  /** The same, given the parameters that a user names. Gymnasium's environments have no others. */
  public static Environment named(String name, Collection<String> parameters) {
    if (name.startsWith(Gymnasium.PREFIX)) {
      return new Gymnasium(name, parameters);
    }
    List<Environment> all = all();
    for (Environment environment : all) {
      if (environment.name().equals(name)) {
        return environment;
      }
    }
    List<String> names = all.stream().map(Environment::name).toList();
    throw InvalidInputException.unknown("environment", name, names);
  }
}

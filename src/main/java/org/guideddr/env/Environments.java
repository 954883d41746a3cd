package org.guideddr.env;

import java.util.List;
import java.util.ServiceLoader;
import org.guideddr.core.InvalidInputException;

/** Finds environments by name: ours, and any that a jar on the class path lists as a service. */
public final class Environments {
  private Environments() {}

  /** Every environment, in the order that the service files list them. */
  public static List<Environment> all() {
    return ServiceLoader.load(Environment.class).stream().map(ServiceLoader.Provider::get).toList();
  }

  /** The environment with this name; any other name is refused with the nearest valid one. */
  public static Environment named(String name) {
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

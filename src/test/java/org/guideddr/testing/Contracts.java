package org.guideddr.testing;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.TreeMap;

/** Runs every check of a contract without jqwik's engine. */
public final class Contracts {
  private Contracts() {}

  /** What each failing check threw, by its name. */
  public static Map<String, Throwable> failures(Object contract) {
    Map<String, Throwable> failures = new TreeMap<>();
    for (Method check : contract.getClass().getSuperclass().getDeclaredMethods()) {
      try {
        if (Modifier.isPublic(check.getModifiers())) {
          check.invoke(
              contract, check.getParameterCount() == 0 ? new Object[0] : new Object[] {3L});
        }
      } catch (InvocationTargetException e) {
        failures.put(check.getName(), e.getCause());
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
    return failures;
  }
}

package org.guideddr.core;

import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Immutable values under dotted keys such as {@code ppo.epochs}, as a user or a preset gave them.
 */
public record Settings(SortedMap<String, Object> values) {
  public Settings {
    values = Collections.unmodifiableSortedMap(new TreeMap<>(values));
  }

  public static Settings empty() {
    return new Settings(new TreeMap<>());
  }

  /** Reads assignments of the form {@code KEY=VALUE}. */
  public static Settings parse(String... assignments) {
    SortedMap<String, Object> values = new TreeMap<>();
    for (String assignment : assignments) {
      String[] parts = assignment.split("=", 2);
      if (parts.length < 2 || parts[0].isBlank()) {
        throw new InvalidInputException("expected NAME=VALUE, but got '" + assignment + "'");
      }
      if (values.put(parts[0].strip(), Values.parse(parts[1])) != null) {
        throw new InvalidInputException(parts[0].strip() + " is given twice");
      }
    }
    return new Settings(values);
  }

  /** These settings with one added or replaced. */
  public Settings with(String key, Object value) {
    return with(new Settings(new TreeMap<>(Map.of(key, value))));
  }

  /** These settings under others, which win. */
  public Settings with(Settings others) {
    SortedMap<String, Object> merged = new TreeMap<>(values);
    merged.putAll(others.values);
    return new Settings(merged);
  }

  /** The settings whose keys pass a test. */
  public Settings filter(Predicate<String> keyTest) {
    SortedMap<String, Object> kept = new TreeMap<>(values);
    kept.keySet().removeIf(keyTest.negate());
    return new Settings(kept);
  }

  /** The keys under {@code name.}, without that prefix. */
  public Settings section(String name) {
    SortedMap<String, Object> section = new TreeMap<>();
    filter(key -> key.startsWith(name + "."))
        .values
        .forEach((key, value) -> section.put(key.substring(name.length() + 1), value));
    return new Settings(section);
  }

  /** The reverse of {@link #section}. */
  public Settings under(String name) {
    SortedMap<String, Object> prefixed = new TreeMap<>();
    values.forEach((key, value) -> prefixed.put(name + "." + key, value));
    return new Settings(prefixed);
  }

  public Optional<Object> find(String key) {
    return Optional.ofNullable(values.get(key));
  }

  public boolean has(String key) {
    return values.containsKey(key);
  }

  /** The value of a key that must be there. */
  public Object get(String key) {
    return find(key).orElseThrow(() -> new InvalidInputException(key + " is missing"));
  }

  /** The text of a key that must be there. */
  public String text(String key) {
    return Values.text(key, get(key));
  }

  /** The text of a key that may be missing. */
  public String textOr(String key, String fallback) {
    return has(key) ? text(key) : fallback;
  }

  /** Refuses any other key, so that none is silently ignored. */
  public void allowOnly(String kind, Collection<String> keys) {
    for (String key : values.keySet()) {
      if (!keys.contains(key)) {
        throw InvalidInputException.unknown(kind, key, keys);
      }
    }
  }
}

package org.guideddr.sampler;

import java.util.List;
import java.util.ServiceLoader;
import org.guideddr.core.InvalidInputException;
import org.guideddr.core.Section;
import org.guideddr.core.Settings;
import org.guideddr.core.Workers;
import org.guideddr.env.ConfigurationSpace;
import org.guideddr.numeric.RandomStream;

/** Gives a sampler its name. Providers are found by {@link ServiceLoader}. */
public interface SamplerProvider {
  /**
   * What a sampler is built from.
   *
   * @param settings all that are in force; {@link Section#read} picks out a sampler's own
   * @param threshold the return from which an episode is a success
   * @param random for what is drawn once, such as initial weights
   */
  record Context(
      ConfigurationSpace space,
      Settings settings,
      double threshold,
      RandomStream random,
      Workers workers) {}

  /** The name that {@code --sampler} takes. */
  String name();

  /** One line for {@code gdr list}. */
  String description();

  /** The settings that this sampler takes. */
  default List<Section<?>> sections() {
    return List.of();
  }

  /**
   * Where this sampler's defaults differ from its sections' own. Presets and users override them.
   */
  default Settings defaults() {
    return Settings.empty();
  }

  Sampler<?> create(Context context);

  /** Every provider on the class path. */
  static List<SamplerProvider> all() {
    return ServiceLoader.load(SamplerProvider.class).stream()
        .map(ServiceLoader.Provider::get)
        .toList();
  }

  /** The provider of this name. */
  static SamplerProvider named(String name) {
    List<SamplerProvider> all = all();
    List<String> names = all.stream().map(SamplerProvider::name).toList();
    if (!names.contains(name)) {
      throw InvalidInputException.unknown("sampler", name, names);
    }
    return all.get(names.indexOf(name));
  }
}

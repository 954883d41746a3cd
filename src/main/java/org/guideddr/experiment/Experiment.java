package org.guideddr.experiment;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.guideddr.core.InvalidInputException;
import org.guideddr.core.Settings;
import org.guideddr.core.Values;

/**
 * Methods to train on each of some seeds, and the figures to draw from them.
 *
 * @param figures the {@code [[figure]]} tables, which {@code report} reads
 */
public record Experiment(
    String name, String title, List<Long> seeds, List<Method> methods, List<Settings> figures) {
  private static final Set<String> OWN_KEYS =
      Set.of("format", "title", "seeds", "method", "variant", "figure");

  /** The names of the experiments that ship in the jar. */
  public static List<String> builtInNames() {
    Object names = Toml.resource("reproductions/index.toml").get("experiments");
    return Values.list(names).stream().map(Object::toString).toList();
  }

  /** The built-in experiments that run at a scale. */
  public static List<Experiment> builtIn(Scale scale) {
    return builtInNames().stream()
        .filter(name -> !scaled(file(name), scale).values().isEmpty())
        .map(name -> builtIn(name, scale))
        .toList();
  }

  /** The built-in experiment of this name. */
  public static Experiment builtIn(String name, Scale scale) {
    if (!builtInNames().contains(name)) {
      throw InvalidInputException.unknown("experiment", name, builtInNames());
    }
    Settings file = file(name);
    if (scaled(file, scale).values().isEmpty()) {
      throw new InvalidInputException(name + " has no " + Values.label(scale) + " scale");
    }
    return read(name, file.filter(key -> !key.startsWith("scale.")).with(scaled(file, scale)));
  }

  /** Reads the text of an experiment file that has no scales. */
  public static Experiment parse(String name, String text) {
    return read(name, Toml.parse(name, text));
  }

  private static Settings file(String name) {
    return Toml.resource("reproductions/" + name + ".toml");
  }

  private static Settings scaled(Settings file, Scale scale) {
    return file.section("scale." + Values.label(scale));
  }

  private static Experiment read(String name, Settings file) {
    Settings shared = file.filter(key -> !OWN_KEYS.contains(key));
    List<Settings> variants =
        file.has("variant") ? Toml.tables(file, "variant") : List.of(Settings.empty());
    return new Experiment(
        name,
        file.text("title"),
        Values.list(file.get("seeds")).stream()
            .map(s -> Values.whole("seeds", s, 0, Long.MAX_VALUE))
            .toList(),
        Toml.tables(file, "method").stream()
            .flatMap(table -> variants.stream().map(variant -> Method.read(table, variant, shared)))
            .toList(),
        Toml.tables(file, "figure"));
  }

  /** Where this experiment's figures go, under an output folder. */
  public Path folder(Path out) {
    return out.resolve(name);
  }

  /** Where one run goes, under an output folder. */
  public RunFolder runFolder(Path out, Method.Arm arm, long seed) {
    return new RunFolder(folder(out).resolve("runs").resolve(arm.path()).resolve("seed-" + seed));
  }
}

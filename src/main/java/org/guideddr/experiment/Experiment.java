package org.guideddr.experiment;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.guideddr.core.InvalidInputException;
import org.guideddr.core.Settings;
import org.guideddr.core.Toml;
import org.guideddr.core.Values;

/** Methods to train on each of some seeds, with the figures to draw and the claims to judge. */
public final class Experiment {
  private static final String FORMAT = "gdr-experiment-1";
  private static final String STORED = "runs/experiment.toml";
  private static final Set<String> OWN_KEYS =
      Set.of(
          "format",
          "at_scale",
          "title",
          "seeds",
          "method",
          "variant",
          "figure",
          "claim",
          "published");

  private final String name;
  private final String text;
  private final Settings file;

  /** Reads the text of an experiment file. */
  public Experiment(String name, String text) {
    this.name = name;
    this.text = text;
    Settings all = Toml.parse(name, text);
    if (!all.textOr("format", FORMAT).equals(FORMAT)) {
      throw InvalidInputException.unknown("format", all.text("format"), List.of(FORMAT));
    }
    file = scaled(all, all.textOr("at_scale", ""));
  }

  /** A table with its keys for one scale in force, and those for the others gone. */
  private static Settings scaled(Settings table, String scale) {
    return table.filter(key -> !key.startsWith("scale.")).with(table.section("scale." + scale));
  }

  /** The names of the experiments that ship in the jar. */
  public static List<String> builtInNames() {
    Object names = Toml.resource(Experiment.class, "reproductions/index.toml").get("experiments");
    return Values.list(names).stream().map(Object::toString).toList();
  }

  /** The built-in experiments that run at a scale. */
  public static List<Experiment> builtIn(Scale scale) {
    return builtInNames().stream().flatMap(name -> atScale(name, scale).stream()).toList();
  }

  /** The built-in experiment of this name. */
  public static Experiment builtIn(String name, Scale scale) {
    if (!builtInNames().contains(name)) {
      throw InvalidInputException.unknown("experiment", name, builtInNames());
    }
    return atScale(name, scale)
        .orElseThrow(
            () -> new InvalidInputException(name + " has no " + Values.label(scale) + " scale"));
  }

  /** Only a scale gives the seeds of a built-in experiment. */
  private static Optional<Experiment> atScale(String name, Scale scale) {
    String text =
        "at_scale = \""
            + Values.label(scale)
            + "\"\n"
            + Toml.resourceText(Experiment.class, "reproductions/" + name + ".toml");
    return Optional.of(new Experiment(name, text))
        .filter(experiment -> experiment.file.has("seeds"));
  }

  /** The experiment whose folder this is, as it stood when it was started. */
  public static Optional<Experiment> storedIn(Path folder) {
    String name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
    return Optional.of(folder.resolve(STORED))
        .filter(Files::exists)
        .map(file -> new Experiment(name, Toml.readText(file)));
  }

  /** Keeps the file beside its runs, so that the rules of its claims stay as they were. */
  void store(Path out) throws IOException {
    RunFolder.makeFolder(folder(out).resolve("runs"));
    Files.writeString(folder(out).resolve(STORED), text, StandardOpenOption.CREATE_NEW);
  }

  public String name() {
    return name;
  }

  public String title() {
    return file.text("title");
  }

  /** The command that runs it, if it is built in. */
  public Optional<String> command() {
    return file.find("at_scale")
        .map(scale -> "gdr reproduce --scale " + scale + " --only " + name + " --out DIR");
  }

  public List<Long> seeds() {
    return Values.list(file.get("seeds")).stream()
        .map(seed -> Values.whole("seeds", seed, 0, Long.MAX_VALUE))
        .toList();
  }

  /** Each method on each variant. */
  public List<Method> methods() {
    Settings shared = file.filter(key -> !OWN_KEYS.contains(key));
    List<Settings> variants = file.has("variant") ? tables("variant") : List.of(Settings.empty());
    return tables("method").stream()
        .flatMap(
            table ->
                variants.stream()
                    .filter(variant -> isTriedOn(table, variant))
                    .map(variant -> Method.read(table, variant, shared)))
        .toList();
  }

  private static boolean isTriedOn(Settings method, Settings variant) {
    return method
        .find("variants")
        .map(names -> Values.list(names).contains(variant.get("name")))
        .orElse(true);
  }

  /** The tables written as {@code [[key]]}. */
  public List<Settings> tables(String key) {
    return Toml.tables(file, key).stream()
        .map(table -> scaled(table, file.textOr("at_scale", "")))
        .toList();
  }

  /** Where this experiment's figures go, under an output folder. */
  Path folder(Path out) {
    return out.resolve(name);
  }
}

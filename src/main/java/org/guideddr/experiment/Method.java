package org.guideddr.experiment;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.guideddr.core.Settings;
import org.guideddr.core.Values;

/**
 * One of the things that an experiment compares.
 *
 * @param name of its folder
 * @param colour an index into the figures' palette
 * @param variant the label of the case that it is tried on, or empty if there is only one
 * @param arms the runs that one seed takes: one, or for an oracle one per fixed value
 */
public record Method(String name, String label, int colour, String variant, List<Arm> arms) {
  private static final Set<String> OWN_KEYS = Set.of("name", "label", "colour", "variants");

  /** A run but for its seed, with the path of its folder. */
  public record Arm(String path, Settings settings) {
    /** Where one seed's run goes, under the experiment's folder. */
    public RunFolder runFolder(Path experiment, long seed) {
      return new RunFolder(experiment.resolve("runs").resolve(path).resolve("seed-" + seed));
    }

    RunConfig config(long seed) {
      return new RunConfig(settings.with("seed", seed));
    }
  }

  /** Reads a {@code [[method]]} table, whose settings win over a variant's and the shared ones. */
  static Method read(Settings table, Settings variant, Settings shared) {
    String name = table.text("name");
    Settings settings =
        RunConfig.overlay(
            RunConfig.overlay(shared, variant.filter(key -> !OWN_KEYS.contains(key))),
            table.filter(key -> !OWN_KEYS.contains(key) && !key.startsWith("oracle.")));
    List<Arm> arms =
        List.of(new Arm(variant.has("name") ? name + "/" + variant.text("name") : name, settings));
    for (var fixed : table.section("oracle").values().entrySet()) {
      arms =
          arms.stream()
              .flatMap(arm -> split(arm, fixed.getKey(), fixed.getValue()).stream())
              .toList();
    }
    int colour = (int) Values.whole("colour", table.get("colour"), 0, 1000);
    return new Method(
        name, table.text("label"), colour, variant.has("name") ? variant.text("label") : "", arms);
  }

  private static List<Arm> split(Arm arm, String parameter, Object values) {
    return Values.list(values).stream()
        .map(
            value ->
                new Arm(
                    arm.path() + "/" + parameter + "-" + Values.show(value),
                    arm.settings().with("sampler", "none").with("reference." + parameter, value)))
        .toList();
  }
}

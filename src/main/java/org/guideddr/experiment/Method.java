package org.guideddr.experiment;

import java.util.List;
import java.util.Set;
import org.guideddr.core.Settings;
import org.guideddr.core.Values;

/**
 * One of the things that an experiment compares.
 *
 * @param name of its folder
 * @param colour an index into the figures' palette
 * @param arms the runs that one seed takes: one, or for an oracle one per fixed value
 */
public record Method(String name, String label, int colour, List<Arm> arms) {
  private static final Set<String> OWN_KEYS = Set.of("name", "label", "colour");

  /** A run but for its seed, with the path of its folder. */
  public record Arm(String path, Settings settings) {
    public RunConfig config(long seed) {
      return new RunConfig(settings.with("seed", seed));
    }
  }

  /** Reads a {@code [[method]]} table, whose settings win over those that all methods share. */
  static Method read(Settings table, Settings shared) {
    String name = table.text("name");
    Settings settings =
        shared.with(table.filter(key -> !OWN_KEYS.contains(key) && !key.startsWith("oracle.")));
    List<Arm> arms = List.of(new Arm(name, settings));
    for (var fixed : table.section("oracle").values().entrySet()) {
      arms =
          arms.stream()
              .flatMap(arm -> split(arm, fixed.getKey(), fixed.getValue()).stream())
              .toList();
    }
    int colour = (int) Values.whole("colour", table.get("colour"), 0, 1000);
    return new Method(name, table.text("label"), colour, arms);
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

package org.guideddr.report;

import java.nio.file.Path;
import java.util.List;
import org.guideddr.core.InvalidInputException;
import org.guideddr.core.Settings;
import org.guideddr.experiment.Experiment;
import org.guideddr.experiment.Method;
import org.guideddr.experiment.RunConfig;
import org.guideddr.experiment.RunFolder;
import org.guideddr.report.Replicate.Member;

/**
 * Finished runs that can be compared, with what to draw and what to judge.
 *
 * @param folder where its figures go
 * @param origin one sentence on how to make the runs again
 * @param published the {@code [[published]]} curves
 */
record Study(
    String title,
    Path folder,
    String origin,
    List<Results> results,
    List<Settings> figures,
    List<Settings> claims,
    List<Settings> published) {

  /** An experiment's runs in its folder, all of which must have finished. */
  static Study of(Experiment experiment, Path folder) {
    List<Results> results =
        experiment.methods().stream()
            .map(
                method ->
                    new Results(
                        method,
                        experiment.seeds().stream()
                            .map(seed -> replicate(method, seed, folder))
                            .toList()))
            .toList();
    return new Study(
        experiment.title(),
        folder,
        experiment.command().map(command -> "Command: " + command).orElse(""),
        results,
        experiment.tables("figure"),
        experiment.tables("claim"),
        experiment.tables("published"));
  }

  private static Replicate replicate(Method method, long seed, Path folder) {
    return new Replicate(
        method.arms().stream().map(arm -> finished(arm.runFolder(folder, seed))).toList());
  }

  private static Member finished(RunFolder run) {
    Member member = run.holdsRun() ? Member.read(run) : null;
    if (member == null
        || !(member.config().kind() == RunConfig.Kind.POLICY_TEST || run.finished())) {
      throw new InvalidInputException("the run " + run.path() + " has not finished");
    }
    return member;
  }

  /** Whether the method and the variant both exist, but the one was not tried on the other. */
  boolean skips(String name, String variant) {
    List<Method> methods = results.stream().map(Results::method).toList();
    return methods.stream().anyMatch(m -> m.name().equals(name))
        && methods.stream().anyMatch(m -> m.variant().equals(variant))
        && methods.stream().noneMatch(m -> m.name().equals(name) && m.variant().equals(variant));
  }

  /** The results of the method of this name, on the variant of this label. */
  Results find(String name, String variant) {
    List<String> names = results.stream().map(each -> each.method().name()).distinct().toList();
    List<String> variants =
        results.stream().map(each -> each.method().variant()).distinct().toList();
    return results.stream()
        .filter(
            each -> each.method().name().equals(name) && each.method().variant().equals(variant))
        .findFirst()
        .orElseThrow(
            () ->
                names.contains(name)
                    ? InvalidInputException.unknown("variant", variant, variants)
                    : InvalidInputException.unknown("method", name, names));
  }
}

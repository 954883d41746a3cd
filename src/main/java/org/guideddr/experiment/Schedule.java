package org.guideddr.experiment;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.guideddr.core.InvalidInputException;
import org.guideddr.core.Progress;
import org.guideddr.core.Settings;
import org.guideddr.core.Workers;
import org.guideddr.numeric.Statistics;

/** All the runs of some experiments. Runs with the same settings are trained once, and copied. */
public final class Schedule {
  private record Entry(RunConfig config, List<RunFolder> folders) {}

  private final List<Experiment> experiments;
  private final Path out;
  private final List<Entry> jobs;
  private final double[] weights;
  private final double[] done;

  /** Checks every run's settings, and that nothing under {@code out} would be overwritten. */
  public Schedule(List<Experiment> experiments, Path out) {
    this.experiments = experiments;
    this.out = out;
    Map<Settings, Entry> distinct = new LinkedHashMap<>();
    for (Experiment experiment : experiments) {
      if (Files.exists(experiment.folder(out))) {
        throw new InvalidInputException(
            out + " already holds " + experiment.name() + "; choose another --out");
      }
      for (Method.Arm arm :
          experiment.methods().stream().flatMap(m -> m.arms().stream()).toList()) {
        for (long seed : experiment.seeds()) {
          RunConfig config = arm.config(seed);
          distinct
              .computeIfAbsent(config.settings(), key -> new Entry(config, new ArrayList<>()))
              .folders()
              .add(arm.runFolder(experiment.folder(out), seed));
        }
      }
    }
    jobs = List.copyOf(distinct.values());
    // A run of the policy test is over in a moment, so it hardly counts.
    weights =
        jobs.stream()
            .mapToDouble(job -> job.config().kind() == RunConfig.Kind.POLICY_TEST ? 1 : 30)
            .toArray();
    done = new double[jobs.size()];
  }

  /** Trains them all, each on one thread. */
  public void run(Workers workers, Progress progress) {
    try {
      for (Experiment experiment : experiments) {
        experiment.store(out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    workers.run(
        jobs.size(),
        index -> {
          Entry job = jobs.get(index);
          RunFolder first = job.folders().get(0);
          Progress own = (fraction, note) -> report(index, fraction, progress);
          new Run(first, Workers.serial(), own).execute(Job.of(job.config(), Workers.serial()));
          try {
            for (RunFolder copy : job.folders().subList(1, job.folders().size())) {
              first.copyTo(copy);
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private synchronized void report(int index, double fraction, Progress progress) {
    done[index] = fraction * weights[index];
    progress.update(Statistics.mean(done) / Statistics.mean(weights), jobs.size() + " runs");
  }
}

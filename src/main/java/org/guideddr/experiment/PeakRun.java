package org.guideddr.experiment;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.guideddr.core.Progress;
import org.guideddr.core.Workers;
import org.guideddr.training.PeakSettings;
import org.guideddr.training.Trainer;

/** The policy test as a run. With no agent, it leaves only its config, curve and samples. */
final class PeakRun {
  private PeakRun() {}

  static void execute(RunConfig config, RunFolder folder, Progress progress) {
    Trainer trainer =
        Trainer.onPeaks(
            config.plan(Workers.serial()), PeakSettings.SECTION.read(config.settings()));
    try {
      folder.claim(config.toToml());
      try (RunLog log = new RunLog(folder, config.space().names())) {
        while (trainer.hasNext()) {
          log.add(trainer.next());
          progress.update(trainer.progress(), "");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

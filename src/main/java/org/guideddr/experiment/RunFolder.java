package org.guideddr.experiment;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.guideddr.core.InvalidInputException;
import org.guideddr.core.Toml;

/** The files of one run. {@code spec/formats.md} describes each. */
public record RunFolder(Path path) implements Finished {
  private static final String CURVE_START = "iteration,steps,";

  public Path config() {
    return path.resolve("config.toml");
  }

  public Path curve() {
    return path.resolve("curve.csv");
  }

  public Path samples() {
    return path.resolve("samples.csv");
  }

  public Path evaluation() {
    return path.resolve("evaluation.csv");
  }

  public Path returns() {
    return path.resolve("returns.csv");
  }

  public Path beyond() {
    return path.resolve("beyond.csv");
  }

  public Path adaptation() {
    return path.resolve("adaptation.csv");
  }

  public Path candidates() {
    return path.resolve("candidates.csv");
  }

  public Path retraining() {
    return path.resolve("retraining.csv");
  }

  /** Written last, so it marks a finished search. */
  public Path distribution() {
    return path.resolve("distribution.toml");
  }

  /** Written last, so it marks a finished run. */
  public Path policy() {
    return path.resolve("policy.safetensors");
  }

  /** Marks a finished run that has no policy. */
  public Path done() {
    return path.resolve("done");
  }

  /** What a run that diverged leaves in place of {@link #policy()}. */
  public Path lastGoodPolicy() {
    return path.resolve("last-good.safetensors");
  }

  /** Why one of an experiment's runs failed. */
  public Path failure() {
    return path.resolve("failure.txt");
  }

  /** The newest first. */
  public List<Path> checkpoints() {
    return List.of(path.resolve("checkpoint.gdr"), path.resolve("checkpoint-earlier.gdr"));
  }

  /** The files that grow as the run goes. Checkpoints know them by this order. */
  List<Path> logs() {
    return List.of(curve(), samples(), evaluation(), candidates());
  }

  private List<Path> endMarks() {
    return List.of(policy(), distribution(), done());
  }

  /** All that a run may leave, in the order in which a copy must be written. */
  List<Path> files() {
    List<Path> tables =
        List.of(returns(), beyond(), adaptation(), retraining(), lastGoodPolicy(), failure());
    return Stream.of(List.of(config()), logs(), checkpoints(), tables, endMarks())
        .flatMap(List::stream)
        .toList();
  }

  /** Whether a run was started here. Other tools have a config.toml too, but no curve beside it. */
  public boolean holdsRun() {
    return Files.isRegularFile(config()) && Files.isRegularFile(curve());
  }

  public boolean finished() {
    return endMarks().stream().anyMatch(Files::exists);
  }

  /** Whether it has finished, and left nothing behind. */
  boolean isSettled() {
    return finished()
        && !Files.exists(path.resolve(FolderLock.FILE))
        && checkpoints().stream().noneMatch(Files::exists);
  }

  /** Removes what a finished run no longer needs. */
  void tidy() throws IOException {
    for (Path file : checkpoints()) {
      Files.deleteIfExists(file);
    }
  }

  /** Refuses a folder in which a new run would overwrite anything. */
  void requireEmpty() {
    if (files().stream().anyMatch(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))) {
      String advice =
          Files.exists(config()) && !finished() ? "continue it with 'gdr resume', or " : "";
      throw new InvalidInputException(
          path + " already holds a run; " + advice + "choose another --out");
    }
  }

  /** Refuses to take up a config among files that its run has not written. */
  void requireOwnFiles() throws IOException {
    boolean begun = finished() || checkpoints().stream().anyMatch(Files::exists);
    if (!begun && Files.isRegularFile(curve())) {
      try (InputStream in = Files.newInputStream(curve())) {
        begun =
            CURVE_START.startsWith(
                new String(in.readNBytes(CURVE_START.length()), StandardCharsets.ISO_8859_1));
      }
    }
    for (Path file : begun ? List.<Path>of() : files()) {
      if (Files.exists(file) && !List.of(config(), failure(), lastGoodPolicy()).contains(file)) {
        throw new InvalidInputException(
            file + " is not from this run; move it away, or choose another --out");
      }
    }
  }

  /** Refuses a folder that holds anything but a run of these settings. */
  public void requireSameAs(RunConfig wanted) {
    if (!Files.exists(config())) {
      requireEmpty();
    } else if (!Toml.readText(config()).equals(wanted.toToml())) {
      RunConfig.read(config())
          .difference(wanted, key -> true)
          .ifPresent(
              change -> {
                throw new InvalidInputException(
                    path
                        + " was run with "
                        + change
                        + "; undo the change, rename the method, or choose another --out");
              });
    }
  }
}

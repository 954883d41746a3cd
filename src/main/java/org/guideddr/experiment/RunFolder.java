package org.guideddr.experiment;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Consumer;
import org.guideddr.core.InvalidInputException;

/** The files of one run. {@code spec/formats.md} describes each. */
public record RunFolder(Path path) {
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

  /** What a run that diverged leaves in place of {@link #policy()}. */
  public Path lastGoodPolicy() {
    return path.resolve("last-good.safetensors");
  }

  /** Whether a run was started here. Other tools have a config.toml too, but no curve beside it. */
  public boolean holdsRun() {
    return Files.isRegularFile(config()) && Files.isRegularFile(curve());
  }

  public boolean finished() {
    return Files.exists(policy()) || Files.exists(distribution());
  }

  private List<Path> files() {
    return List.of(
        config(),
        curve(),
        samples(),
        evaluation(),
        returns(),
        adaptation(),
        candidates(),
        retraining(),
        distribution(),
        policy(),
        lastGoodPolicy());
  }

  /** Takes the folder for a new run, unless that would overwrite anything. */
  void claim(String config) throws IOException {
    String taken = path + " already holds a run; choose another --out";
    if (files().stream().anyMatch(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))) {
      throw new InvalidInputException(taken);
    }
    makeFolder(path);
    try {
      Files.writeString(config(), config, StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw new InvalidInputException(taken, e);
    }
  }

  static void makeFolder(Path folder) throws IOException {
    try {
      Files.createDirectories(folder);
    } catch (FileSystemException e) {
      String cause =
          e instanceof FileAlreadyExistsException ? "a file is in the way" : e.getReason();
      throw new InvalidInputException(
          "cannot make the folder " + folder + ": " + (cause == null ? "access is denied" : cause),
          e);
    }
  }

  /** Writes a file that is either whole or absent. */
  void writeWhole(Path file, byte[] bytes) throws IOException {
    Path partial = path.resolve("." + file.getFileName() + ".partial");
    Files.write(partial, bytes);
    Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** The same for a table. */
  void writeTable(Path file, Consumer<CsvWriter> rows) throws IOException {
    StringBuilder text = new StringBuilder();
    rows.accept(new CsvWriter(text));
    writeWhole(file, text.toString().getBytes(StandardCharsets.UTF_8));
  }

  void copyTo(RunFolder other) throws IOException {
    makeFolder(other.path);
    for (Path file : files()) {
      if (Files.exists(file)) {
        Files.copy(file, other.path.resolve(file.getFileName()));
      }
    }
  }
}

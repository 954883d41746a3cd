package org.guideddr.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Whole folders, to compare and to copy. */
public final class Folders {
  private Folders() {}

  /** Each file's bytes as Latin-1 text, under its relative path. Hidden files count too. */
  public static SortedMap<String, String> contents(Path root) {
    SortedMap<String, String> contents = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        contents.put(
            root.relativize(file).toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return contents;
  }

  public static Path copy(Path from, Path to) throws IOException {
    for (Map.Entry<String, String> file : contents(from).entrySet()) {
      Files.createDirectories(to.resolve(file.getKey()).getParent());
      Files.writeString(to.resolve(file.getKey()), file.getValue(), StandardCharsets.ISO_8859_1);
    }
    return to;
  }
}

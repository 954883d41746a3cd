package org.guideddr.experiment;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The CSV files that grow as a job goes. */
final class Logs implements AutoCloseable {
  private final RunFolder folder;
  private final Map<Path, CsvWriter> open = new LinkedHashMap<>();

  Logs(RunFolder folder) {
    this.folder = folder;
  }

  RunFolder folder() {
    return folder;
  }

  /** The writer of one of the folder's files. A new file gets the header first. */
  CsvWriter to(Path file, Object... header) throws IOException {
    CsvWriter csv = open.get(file);
    if (csv == null) {
      csv = CsvWriter.create(file);
      open.put(file, csv);
      csv.row(header);
    }
    return csv;
  }

  void flush() throws IOException {
    for (CsvWriter csv : open.values()) {
      csv.flush();
    }
  }

  @Override
  public void close() throws IOException {
    for (CsvWriter csv : open.values()) {
      csv.close();
    }
  }
}

package org.guideddr.experiment;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.guideddr.core.InvalidInputException;

/** The right to write in a folder. The system takes it back when a process dies. */
public final class FolderLock implements AutoCloseable {
  static final String FILE = ".gdr-lock";

  /** Closing any channel to a file drops the process's lock on it, so no second one may open. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  /** What is done under a lock. */
  @FunctionalInterface
  public interface Work<R> {
    R call() throws IOException;
  }

  /** Another process or thread has the lock. */
  static final class Busy extends InvalidInputException {
    Busy(Path folder) {
      super("another process is writing " + folder);
    }
  }

  private final Path file;
  private final FileChannel channel;

  private FolderLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Makes the folder and takes its lock, unless another process or thread has it. */
  static Optional<FolderLock> tryTake(Path folder) throws IOException {
    AtomicFiles.makeFolder(folder);
    Path file = folder.toRealPath().resolve(FILE);
    if (!HELD.add(file)) {
      return Optional.empty();
    }
    FileChannel channel = null;
    boolean taken = false;
    try {
      channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      // A file that is not empty was deleted by its last holder while we opened it.
      taken = channel.tryLock() != null && channel.size() == 0;
      return taken ? Optional.of(new FolderLock(file, channel)) : Optional.empty();
    } catch (AccessDeniedException e) {
      throw new InvalidInputException("cannot write in " + folder + ": access is denied", e);
    } finally {
      if (!taken) {
        if (channel != null) {
          channel.close();
        }
        HELD.remove(file);
      }
    }
  }

  /** Takes the lock of a run, which is held for long. */
  static FolderLock take(Path folder) throws IOException {
    return tryTake(folder).orElseThrow(() -> new Busy(folder));
  }

  /** Takes a lock that others hold only briefly, and waits up to ten minutes for it. */
  public static FolderLock await(Path folder) throws IOException {
    for (int tries = 0; tries < 12_000; tries++) {
      Optional<FolderLock> lock = tryTake(folder);
      if (lock.isPresent()) {
        return lock.get();
      }
      LockSupport.parkNanos(50_000_000);
    }
    return take(folder);
  }

  /** Does the work, and gives the lock back. */
  public <R> R during(Work<R> work) throws IOException {
    try {
      return work.call();
    } finally {
      close();
    }
  }

  @Override
  public void close() {
    try (channel) {
      Files.deleteIfExists(file.resolveSibling(AtomicFiles.PARTIAL));
      Files.delete(file);
      channel.write(ByteBuffer.allocate(1));
    } catch (IOException e) {
      // The lock is gone either way, and the job's own error, if any, is the one to tell.
    } finally {
      HELD.remove(file);
    }
  }
}

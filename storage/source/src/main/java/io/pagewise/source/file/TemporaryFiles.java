package io.pagewise.source.file;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.memory.DiskQuota;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// A private folder for unpacked and spilled data. It is made when first needed, and removed on
/// close, when the JVM exits, or if that is killed, at the next start.
public final class TemporaryFiles implements AutoCloseable {
  private static final int BUFFER_SIZE = 256 << 10;

  private final Path parent;
  private final @Nullable Path source;
  private final Set<PrivateCopy> copies = ConcurrentHashMap.newKeySet();
  private final Thread atExit = new Thread(this::delete, "temporary-files");
  private final DiskQuota quota;
  private int files;
  private @Nullable LockedFolder folder;

  /// @param source is never written to, even if `parent` lies inside it
  public TemporaryFiles(Path parent, @Nullable Path source, DiskQuota quota) {
    this.quota = quota;
    this.parent = parent;
    this.source = source;
    if (!insideSource()) {
      LockedFolder.clearAbandoned(parent);
    }
  }

  private boolean insideSource() {
    return source != null
        && parent.toAbsolutePath().normalize().startsWith(source.toAbsolutePath().normalize());
  }

  /// A path at which the caller may create a file.
  public synchronized Path newFile() {
    if (folder == null) {
      if (insideSource()) {
        throw new PagewiseException(
                SqlState.INVALID_PARAMETER_VALUE,
                "the temporary directory \""
                    + parent
                    + "\" lies inside the source, which is never written to")
            .withHint("Name another directory with --temp-dir.");
      }
      try {
        folder = new LockedFolder(parent);
      } catch (IOException e) {
        throw unwritable(e);
      }
      Runtime.getRuntime().addShutdownHook(atExit);
    }
    return folder.path().resolve(Integer.toString(files++));
  }

  /// A new file that has no name, and is gone when it is neither open nor mapped.
  public FileChannel openUnnamed() throws IOException {
    return FileChannel.open(
        newFile(),
        StandardOpenOption.CREATE_NEW,
        StandardOpenOption.READ,
        StandardOpenOption.WRITE,
        StandardOpenOption.DELETE_ON_CLOSE);
  }

  /// A private copy of up to `limit` bytes. It ends where the stream does, or turns out damaged.
  public PrivateCopy salvage(String name, InputStream in, long limit) {
    try (FileChannel target = openUnnamed()) {
      OutputStream out = Channels.newOutputStream(target);
      byte[] buffer = new byte[BUFFER_SIZE];
      int count;
      for (long left = limit; left > 0 && (count = readIntact(in, buffer)) >= 0; left -= count) {
        out.write(buffer, 0, (int) Math.min(count, left));
      }
      var copy = new PrivateCopy(name, target, copies::remove);
      copies.add(copy);
      return copy;
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private static int readIntact(InputStream in, byte[] buffer) {
    try {
      return in.read(buffer);
    } catch (IOException | IllegalArgumentException _) {
      return -1;
    }
  }

  /// The bytes that could be written now.
  public long freeSpace() {
    return Math.min(quota.limit(), newFile().toFile().getParentFile().getUsableSpace());
  }

  /// Those who write much count it here.
  public DiskQuota quota() {
    return quota;
  }

  public PagewiseException unwritable(IOException cause) {
    return new PagewiseException(
            SqlState.DISK_FULL,
            "could not write to the temporary directory \"" + parent + "\": " + cause.getMessage(),
            cause)
        .withHint("Free some space there, or name another directory with --temp-dir.");
  }

  @Override
  public void close() {
    copies.forEach(PrivateCopy::close);
    delete();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException _) {
      // The JVM is exiting already.
    }
  }

  private synchronized void delete() {
    if (folder != null) {
      folder.delete();
    }
  }
}

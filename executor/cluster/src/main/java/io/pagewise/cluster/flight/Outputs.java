package io.pagewise.cluster.flight;

import io.pagewise.cluster.task.Portion;
import io.pagewise.engine.exchange.ExchangeFile;
import io.pagewise.engine.exchange.PackedRows;
import io.pagewise.engine.spill.SpillFile;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.arrow.memory.BufferAllocator;

/// The rows that finished tasks have left on this node, until their run ends.
public final class Outputs implements AutoCloseable {
  private static final int MOST_ENDED = 10_000;

  /// @param coordinator the id of the node whose run it is
  private record Run(String coordinator, Map<Integer, ExchangeFile> files) {}

  private final Map<String, Run> runs = new HashMap<>();

  /// The latest runs that have ended. A task of one may still finish, as it is cancelled late.
  private final SequencedSet<String> ended = new LinkedHashSet<>();

  /// Takes over a file.
  public synchronized void keep(String coordinator, String run, int output, ExchangeFile file) {
    if (ended.contains(run)) {
      file.close();
    } else {
      runs.computeIfAbsent(run, _ -> new Run(coordinator, new HashMap<>()))
          .files()
          .put(output, file);
    }
  }

  /// Raises 58P01 if it is gone.
  public synchronized ExchangeFile get(String run, int output) {
    Run found = runs.get(run);
    ExchangeFile file = found == null ? null : found.files().get(output);
    if (file == null) {
      throw new PagewiseException(SqlState.UNDEFINED_FILE, "the rows of a task are no longer held");
    }
    return file;
  }

  /// Hands on the blocks of a portion, and returns false if they were declined.
  public boolean read(Portion portion, BufferAllocator allocator, Predicate<PackedRows> out) {
    int number = 0;
    for (int output : portion.outputs()) {
      ExchangeFile file = get(portion.run(), output);
      for (SpillFile.Block block : file.blocks(portion.partition())) {
        if (number++ % portion.pieces() == portion.piece()) {
          try (ExchangeFile.Loaded loaded = file.read(block, allocator)) {
            if (!out.test(loaded.rows())) {
              return false;
            }
          }
        }
      }
      if (portion.last()) {
        drop(portion.run(), output);
      }
    }
    return true;
  }

  public synchronized void drop(String run, int output) {
    Run found = runs.get(run);
    ExchangeFile file = found == null ? null : found.files().remove(output);
    if (file != null) {
      file.close();
      runs.values().removeIf(each -> each.files().isEmpty());
    }
  }

  public synchronized void release(String run) {
    ended.add(run);
    if (ended.size() > MOST_ENDED) {
      ended.removeFirst();
    }
    Run found = runs.remove(run);
    if (found != null) {
      found.files().values().forEach(ExchangeFile::close);
    }
  }

  /// Frees the runs of all other coordinators.
  public synchronized void keepOnlyOf(Set<String> coordinators) {
    Map.copyOf(runs)
        .forEach(
            (id, run) -> {
              if (!coordinators.contains(run.coordinator())) {
                release(id);
              }
            });
  }

  @Override
  public void close() {
    keepOnlyOf(Set.of());
  }
}

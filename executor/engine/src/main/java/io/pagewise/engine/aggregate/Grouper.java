package io.pagewise.engine.aggregate;

import io.pagewise.engine.hash.GroupTable;
import io.pagewise.engine.hash.KeyCodes;
import io.pagewise.engine.hash.Keys;
import io.pagewise.engine.row.RowRun;
import io.pagewise.engine.row.Selections;
import io.pagewise.engine.runtime.Holding;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.spill.SpilledPartitions;
import io.pagewise.engine.stream.RowPicker;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// One worker's groups.
///
/// Once memory is short it adds no more: rows of the groups that it has still update them, and all
/// other rows go to disk as they are. That works for every aggregate, whatever its state. A state
/// that cannot be merged may grow with each row, so then all rows go to disk.
final class Grouper implements BatchConsumer, AutoCloseable {
  /// A directory of more groups would fall out of the processor's caches.
  private static final long FIRST_DIRECTORY_LIMIT = 1 << 18;

  /// Forgetting stores keys again, so the limit doubles each time that it has been hit this often.
  private static final int FORGETS_PER_LIMIT = 4;

  /// Codes that rise by less in one batch belong to too few groups to be worth storing unfindably.
  private static final int LEAST_RISE = 64;

  private final Program program;
  private final int[] keyColumns;
  private final GroupTable table;
  private final Workspace workspace;
  private final QueryContext context;
  private final Holding holding;
  private final Holding.Part part;
  private final @Nullable SpilledPartitions overflow;
  private final boolean first;
  private final boolean mayForget;
  private final RowPicker picker;
  private final long[] groups = new long[Batch.CAPACITY];
  private SpilledPartitions.@Nullable Writer writer;
  private boolean looksUp = true;
  private long groupCount;
  private int forgets;
  private boolean tookRuns;
  private long greatestCode = Long.MIN_VALUE;

  /// @param first whether it reads the aggregation's input, rather than merging a partition
  /// @param holding the memory of all groupers that spill together
  /// @param overflow where rows spill, unless they cannot be divided further
  Grouper(
      Program program,
      ObjectStore objects,
      boolean first,
      Holding holding,
      @Nullable SpilledPartitions overflow,
      QueryContext context) {
    this.program = program;
    this.context = context;
    this.holding = holding;
    this.part = holding.newPart();
    this.overflow = overflow;
    this.first = first;
    this.mayForget = first && program.mergeable();
    this.keyColumns = Selections.range(0, program.keyCount());
    Keys keys = Keys.grouping(program.layout().columnTypes(), context.types());
    this.table = new GroupTable(program.layout(), keys, first, context);
    this.workspace = new Workspace(objects, context);
    this.picker = new RowPicker(program.inputTypes(), context);
  }

  @Override
  public boolean accept(Batch batch) {
    long[] codes = table.encode(batch, keyColumns);
    if (writer != null) {
      if (program.mergeable()) {
        updateOrSpill(batch, codes, writer);
      } else {
        spillAll(batch, codes, writer);
      }
      return true;
    }
    int added =
        !looksUp
            ? table.addEach(batch, keyColumns, groups)
            : mayForget && risesFurther(codes, batch.size()) ? addRuns(batch) : findOrAdd(batch);
    groupCount += added;
    for (int i = 0; first && i < Math.min(added, GroupScans.MOST_GROUPS + 1); i++) {
      workspace.announce(groups[table.added()[i]]);
    }
    program.update(batch, groups, workspace);
    if ((added > 0 || !program.mergeable()) && overflow != null && isShortOfMemory()) {
      writer = overflow.newWriter();
    }
    return true;
  }

  /// Whether the codes ascend from the greatest so far, as when a table is stored in key order.
  /// Such keys are new, and unlikely to come again, so looking them up would be wasted.
  private boolean risesFurther(long[] codes, int count) {
    long last = codes[count - 1];
    boolean rises = table.exact() && codes[0] >= greatestCode && last - codes[0] >= LEAST_RISE;
    greatestCode = Math.max(greatestCode, last);
    return rises && ascend(codes, count);
  }

  /// Codes so far apart that their difference overflows may fool it, which costs only time.
  private static boolean ascend(long[] codes, int count) {
    long steps = 0;
    for (int i = 1, end = Selections.bounded(count); i < end; i++) {
      steps |= codes[i] - codes[i - 1];
    }
    return steps >= 0;
  }

  private int addRuns(Batch batch) {
    tookRuns = true;
    return table.addRuns(batch, keyColumns, groups);
  }

  private int findOrAdd(Batch batch) {
    long directoryLimit = FIRST_DIRECTORY_LIMIT << forgets / FORGETS_PER_LIMIT;
    if (mayForget && table.hashedGroups() + batch.size() > directoryLimit) {
      table.forget();
      forgets++;
    }
    return table.findOrAdd(batch, keyColumns, groups);
  }

  /// Makes each row a group of its own.
  void skipLookUps() {
    looksUp = false;
  }

  long groupCount() {
    return groupCount;
  }

  boolean isShortOfMemory() {
    part.set(table.bytes() + workspace.bytes(), 0);
    return holding.shouldSpill() || workspace.heap.shouldSpill();
  }

  private static void spillAll(Batch batch, long[] codes, SpilledPartitions.Writer spill) {
    for (int row = 0; row < batch.size(); row++) {
      spill.write(batch, row, KeyCodes.apart(codes[row]));
    }
  }

  private void updateOrSpill(Batch batch, long[] codes, SpilledPartitions.Writer spill) {
    table.find(batch, keyColumns, groups);
    int[] known = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      if (groups[row] == 0) {
        spill.write(batch, row, codes[row]);
      } else {
        known[count] = row;
        groups[count++] = groups[row];
      }
    }
    if (count > 0) {
      program.update(picker.pick(batch, known, count), groups, workspace);
    }
  }

  /// Takes in a partition of another grouper's rows. One whose keys are here already is combined
  /// into that group, and marked.
  void absorb(Grouper other, int partition, long[] rows) {
    for (RowRun run : other.table.partition(partition).runs()) {
      context.checkCancelled();
      run.fill(rows);
      table.adopt(other.table, rows, run.count(), groups);
      for (int i = 0; i < run.count(); i++) {
        if (groups[i] != rows[i]) {
          program.combine(rows[i], groups[i], workspace);
          program.layout().mark(rows[i]);
        }
      }
    }
  }

  /// Goes on with groups that `owner` has begun, whose keys differ.
  void resume(Grouper owner, long[] begun) {
    table.reserve(begun.length);
    for (int from = 0; from < begun.length; from += Batch.CAPACITY) {
      long[] rows = Arrays.copyOfRange(begun, from, Math.min(begun.length, from + Batch.CAPACITY));
      table.adopt(owner.table, rows, rows.length, groups);
    }
  }

  /// Ends the input.
  void finish() {
    if (writer != null) {
      writer.finish();
    }
    table.dropDirectory();
    picker.close();
  }

  /// Whether some key may have more than one row.
  boolean hasDuplicates() {
    return forgets > 0 || tookRuns;
  }

  GroupTable table() {
    return table;
  }

  Workspace workspace() {
    return workspace;
  }

  @Override
  public void close() {
    if (writer != null) {
      writer.close();
    }
    picker.close();
    table.close();
    workspace.close();
  }
}

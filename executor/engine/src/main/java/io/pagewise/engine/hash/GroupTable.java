package io.pagewise.engine.hash;

import io.pagewise.engine.row.NativeArray;
import io.pagewise.engine.row.RowLayout;
import io.pagewise.engine.row.RowStore;
import io.pagewise.engine.row.Selections;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.ValueArena;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.memory.Mem;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;

/// Finds the one row for each distinct key, a batch at a time. For one thread.
///
/// Rows begin with their code, and are stored by its partition so that the tables of several
/// workers can be merged one partition at a time. While all codes are exact and small, they index
/// an array of rows directly; the first that is not moves the table to a [Directory] for good.
public final class GroupTable implements AutoCloseable {
  /// The header that the layout must have.
  public static final int HEADER = Long.BYTES;

  private static final long LARGEST_ARRAY = 1 << 21;

  /// Clearing the array must cost little beside the rows that use it.
  private static final long ARRAY_SLOTS_PER_ROW = 256;

  private static final long LIMIT_BYTES_PER_ARRAY_SLOT = 512;

  private final RowLayout layout;
  private final Keys keys;
  private final RowStore[] stores;
  private final ValueArena arena;
  private final Directory directory;
  private final NativeArray array;
  private final long largestArray;
  private long arraySlots;
  private boolean hashed;
  private boolean exact = true;
  private long rowsSeen;

  private long[] codes = new long[0];
  private int[] added = new int[0];
  private long[] addedRows = new long[0];
  private int addedCount;

  public GroupTable(RowLayout layout, Keys keys, boolean partitioned, QueryContext context) {
    BufferAllocator allocator = context.allocator();
    this.layout = layout;
    this.keys = keys;
    this.arena = new ValueArena(allocator);
    this.directory = new Directory(allocator);
    this.array = new NativeArray(allocator);
    this.largestArray =
        Math.min(LARGEST_ARRAY, context.memory().limit() / LIMIT_BYTES_PER_ARRAY_SLOT);
    this.stores = new RowStore[partitioned ? KeyCodes.PARTITIONS : 1];
    Arrays.setAll(stores, _ -> new RowStore(layout, allocator));
  }

  /// A set of rows of these types.
  public static GroupTable ofDistinct(List<TypeRef> keyTypes, QueryContext context) {
    return new GroupTable(
        new RowLayout(HEADER, keyTypes, 0, context.types()),
        Keys.grouping(keyTypes, context.types()),
        false,
        context);
  }

  /// Codes the keys of a batch, for the one call that then finds or adds its groups.
  public long[] encode(Batch batch, int[] columns) {
    if (codes.length < batch.size()) {
      int length = codes.length == 0 ? batch.size() : Batch.CAPACITY;
      codes = new long[length];
      added = new int[length];
      addedRows = new long[length];
    }
    exact &= keys.encode(batch, columns, codes);
    rowsSeen += batch.size();
    addedCount = 0;
    return codes;
  }

  /// The code of a group's keys.
  public static long code(long row) {
    return Mem.i64(row);
  }

  /// Whether equal codes have so far meant equal keys.
  public boolean exact() {
    return exact;
  }

  /// Puts the group of each row of the batch in `groups`, adding groups with a zeroed trailer.
  /// Returns how many were added; [#added] lists the rows that brought them.
  public int findOrAdd(Batch batch, int[] columns, long[] groups) {
    int count = batch.size();
    if (fitsArray(count)) {
      if (!findInArray(count, groups)) {
        addToArray(count, groups);
      }
    } else {
      directory.reserve(count);
      if (!directory.findQuickly(codes, count, groups)) {
        addToDirectory(count, groups);
      }
    }
    layout.scatter(batch, columns, added, addedCount, addedRows, arena);
    if (!exact && !keys.allEqual(batch, columns, Selections.ALL_ROWS, groups, count, layout)) {
      resolveCollisions(batch, columns, groups, true);
    }
    return addedCount;
  }

  /// Like [#findOrAdd], but starts a group for each run of equal codes, which must be exact. No
  /// look-up will find these groups, so the same key may get another.
  public int addRuns(Batch batch, int[] columns, long[] groups) {
    int count = batch.size();
    int runs = 1;
    added[0] = 0;
    groups[0] = 0;
    for (int i = 1; i < count; i++) {
      long difference = codes[i] ^ codes[i - 1];
      added[runs] = i;
      runs += (int) ((difference | -difference) >>> 63);
      groups[i] = runs - 1;
    }
    for (int run = 0; run < runs; run++) {
      newRow(added[run]);
    }
    for (int i = 0; i < count; i++) {
      groups[i] = addedRows[(int) groups[i]];
    }
    layout.scatter(batch, columns, added, runs, addedRows, arena);
    return runs;
  }

  /// Like [#addRuns], but starts a group for every row.
  public int addEach(Batch batch, int[] columns, long[] groups) {
    for (int row = 0; row < batch.size(); row++) {
      groups[row] = newRow(row);
    }
    layout.scatter(batch, columns, added, addedCount, addedRows, arena);
    return addedCount;
  }

  /// Puts the group of each row of the batch in `groups`, or 0 where there is none.
  public void find(Batch batch, int[] columns, long[] groups) {
    int count = batch.size();
    if (!hashed && exact) {
      for (int i = 0; i < count; i++) {
        groups[i] = codes[i] >= 0 && codes[i] < arraySlots ? array.get(codes[i]) : 0;
      }
      return;
    }
    leaveArray();
    for (int i = 0; i < count; i++) {
      groups[i] = Directory.row(directory.first(codes[i]));
    }
    if (!exact) {
      resolveCollisions(batch, columns, groups, false);
    }
  }

  /// Grows the array to hold the batch's codes if it may, and otherwise leaves it.
  private boolean fitsArray(int count) {
    if (hashed) {
      return false;
    }
    long bits = 0;
    long[] batchCodes = codes;
    for (int i = 0, end = Selections.bounded(count); i < end; i++) {
      bits |= batchCodes[i];
    }
    long allowed = Math.min(largestArray, rowsSeen * ARRAY_SLOTS_PER_ROW);
    if (!exact || bits < 0 || bits >= Math.max(allowed, arraySlots)) {
      leaveArray();
      return false;
    }
    if (bits >= arraySlots) {
      long slots = Long.highestOneBit(bits | 1) * 2;
      array.reserve(slots);
      Mem.fill(array.address() + 8 * arraySlots, 8 * (slots - arraySlots), 0);
      arraySlots = slots;
    }
    return true;
  }

  private void leaveArray() {
    directory.reserve(0);
    for (long code = 0; code < arraySlots; code++) {
      if (array.get(code) != 0) {
        directory.reserve(1);
        directory.add(code, array.get(code));
      }
    }
    array.close();
    arraySlots = 0;
    hashed = true;
  }

  private boolean findInArray(int count, long[] groups) {
    long base = array.address();
    long[] batchCodes = codes;
    long absent = 0;
    for (int i = 0; i < count; i++) {
      long row = Mem.i64(base + 8 * batchCodes[i]);
      groups[i] = row;
      absent |= row - 1;
    }
    return absent >= 0;
  }

  private void addToArray(int count, long[] groups) {
    for (int i = 0, absent = listAbsent(count, groups); i < absent; i++) {
      int row = added[i];
      if (array.get(codes[row]) == 0) {
        array.set(codes[row], newRow(row));
      }
      groups[row] = array.get(codes[row]);
    }
  }

  private void addToDirectory(int count, long[] groups) {
    for (int i = 0, absent = listAbsent(count, groups); i < absent; i++) {
      int row = added[i];
      long entry = directory.first(codes[row]);
      if (Directory.row(entry) == 0) {
        directory.fill(entry, codes[row], newRow(row));
      }
      groups[row] = Directory.row(entry);
    }
  }

  /// Lists the rows without a group in `added`, whose front [#newRow] then overwrites.
  private int listAbsent(int count, long[] groups) {
    int[] absent = added;
    int listed = 0;
    for (int i = 0; i < count; i++) {
      absent[listed] = i;
      listed += (int) (groups[i] - 1 >>> 63);
    }
    return listed;
  }

  private long newRow(int batchRow) {
    long code = codes[batchRow];
    long row = stores[stores.length == 1 ? 0 : KeyCodes.partition(code, 0)].allocateZeroed();
    Mem.put64(row, code);
    added[addedCount] = batchRow;
    addedRows[addedCount++] = row;
    return row;
  }

  /// Searches on for the rows whose group has their code but other keys.
  private void resolveCollisions(Batch batch, int[] columns, long[] groups, boolean adding) {
    for (int i = 0; i < batch.size(); i++) {
      long row = groups[i];
      if (row == 0 || keys.equal(batch, columns, i, row, layout)) {
        continue;
      }
      long entry = directory.first(codes[i]);
      do {
        entry = directory.next(entry, codes[i]);
        row = Directory.row(entry);
      } while (row != 0 && !keys.equal(batch, columns, i, row, layout));
      if (row == 0 && adding) {
        row = newRow(i);
        directory.fill(entry, codes[i], row);
        layout.scatter(batch, columns, new int[] {i}, 1, new long[] {row}, arena);
      }
      groups[i] = row;
    }
  }

  /// Makes room to [#adopt] rows.
  public void reserve(long rows) {
    directory.reserve(rows);
    leaveArray();
  }

  /// Enters rows that `owner` stores, without copying them. Puts in `groups[i]` the row that
  /// already has the keys of `rows[i]`, or else `rows[i]` itself.
  public void adopt(GroupTable owner, long[] rows, int count, long[] groups) {
    exact &= owner.exact;
    reserve(count);
    for (int i = 0; i < count; i++) {
      long row = rows[i];
      long code = Mem.i64(row);
      long entry = directory.first(code);
      while (!exact
          && Directory.row(entry) != 0
          && !keys.equal(row, Directory.row(entry), layout)) {
        entry = directory.next(entry, code);
      }
      if (Directory.row(entry) == 0) {
        directory.fill(entry, code, row);
      }
      groups[i] = Directory.row(entry);
    }
  }

  /// Empties the hash directory and keeps the rows. A key that comes again gets a second row.
  public void forget() {
    directory.clear();
  }

  /// Frees what finds the rows, and keeps them.
  public void dropDirectory() {
    directory.close();
    array.close();
    arraySlots = 0;
  }

  /// The batch rows that brought new groups last.
  public int[] added() {
    return added;
  }

  /// The groups in the hash directory.
  public long hashedGroups() {
    return directory.size();
  }

  public RowStore partition(int index) {
    return stores[index];
  }

  /// How much memory it holds, or will once its directory has doubled.
  public long bytes() {
    long bytes = 2 * directory.bytes() + array.bytes() + arena.bytes();
    for (RowStore store : stores) {
      bytes += store.bytes();
    }
    return bytes;
  }

  @Override
  public void close() {
    dropDirectory();
    arena.close();
    for (RowStore store : stores) {
      store.close();
    }
  }
}

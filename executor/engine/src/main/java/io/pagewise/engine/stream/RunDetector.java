package io.pagewise.engine.stream;

import io.pagewise.engine.hash.KeyColumn;
import io.pagewise.engine.hash.Keys;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.engine.row.RowLayout;
import io.pagewise.engine.row.RowStore;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.Batch;
import io.pagewise.types.codec.TypeRef;
import java.util.Arrays;
import java.util.List;

/// Finds where the keys change in a stream of batches.
public final class RunDetector implements AutoCloseable {
  private final int[] columns;
  private final Keys keys;
  private final RowStore last;
  private final int[] lastIndex = new int[1];
  private final long[] lastRow = new long[1];
  private byte[] changes = {};

  public RunDetector(List<TypeRef> types, List<SortKey> sortKeys, QueryContext context) {
    this.columns = sortKeys.stream().mapToInt(SortKey::column).toArray();
    this.keys =
        new Keys(sortKeys.stream().map(key -> KeyColumn.of(key, types, context.types())).toList());
    var layout =
        new RowLayout(Arrays.stream(columns).mapToObj(types::get).toList(), context.types());
    this.last = new RowStore(layout, context.allocator());
  }

  /// Lists the rows that differ from the one before them, and returns how many.
  public int findStarts(Batch batch, int[] starts) {
    int size = batch.size();
    changes = changes.length < size ? new byte[size] : changes;
    Arrays.fill(changes, 0, size, (byte) 0);
    if (lastRow[0] == 0 || !keys.equal(batch, columns, 0, lastRow[0], last.layout())) {
      changes[0] = 1;
    }
    for (int key = 0; key < columns.length; key++) {
      keys.column(key).markChanges(batch.column(columns[key]), size, changes);
    }
    int count = 0;
    for (int row = 0; row < size; row++) {
      starts[count] = row;
      count += changes[row];
    }
    last.close();
    lastIndex[0] = size - 1;
    last.append(batch, columns, lastIndex, 1, lastRow);
    return count;
  }

  @Override
  public void close() {
    last.close();
  }
}

package io.pagewise.engine.partition;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.PartitionBounds;
import io.pagewise.engine.plan.PartitionScheme;
import io.pagewise.engine.tuple.StoredFields;
import io.pagewise.engine.tuple.TupleLayout;
import io.pagewise.engine.tuple.Tuples;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.pages.heap.HeapFile;
import io.pagewise.pages.page.PageCursor;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.system.RelationKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Checks that a table's range partitions hold their rows where this host's order would put them.
/// Pruning then keeps the very rows that a scan of every partition would.
///
/// Bounds that ascend prove nothing by themselves: `B` lies below `a` in one order, and above it in
/// another. So the rows are read.
public final class RowPlacement {
  private final Catalog catalog;
  private final PartitionBounds.Ranges ranges;
  private final Runnable step;
  private final List<String> names = new ArrayList<>();
  private final List<Codec> codecs = new ArrayList<>();
  private final List<Comparator<Object>> orders = new ArrayList<>();

  /// @param root the table whose columns the keys are
  /// @param step throws to cancel
  public RowPlacement(
      Catalog catalog,
      Relation root,
      List<PartitionScheme.Key> keys,
      PartitionBounds.Ranges ranges,
      Runnable step) {
    this.catalog = catalog;
    this.ranges = ranges;
    this.step = step;
    for (PartitionScheme.Key key : keys) {
      var column = (Expr.Input) key.value();
      names.add(root.attributes().get(column.index() - 1).name());
      codecs.add(catalog.types().codec(column.type().oid()));
      orders.add(codecs.getLast().order(key.collation()));
    }
  }

  /// False also if a partition cannot be read, which the query then finds for itself.
  ///
  /// @param partitions in the order of their bounds, with any default partition last
  public boolean holds(List<Relation> partitions) {
    try {
      return BoundSearch.ascend(ranges, orders)
          && IntStream.range(0, partitions.size()).allMatch(i -> holds(partitions.get(i), i));
    } catch (PagewiseException | Tuples.Malformed _) {
      step.run();
      return false;
    }
  }

  private boolean holds(Relation table, int partition) {
    if (table.kind() == RelationKind.PARTITIONED_TABLE) {
      return catalog.children(table.oid()).stream()
          .allMatch(child -> holds(catalog.relation(child), partition));
    }
    HeapFile heap = catalog.heap(table.oid());
    List<Integer> numbers =
        names.stream().map(name -> table.findAttribute(name).orElseThrow().number()).toList();
    TupleLayout layout = TupleLayout.of(table, numbers);
    int[] items = new int[HeapFile.MAX_ITEMS];
    List<@Nullable Object> last = List.of();
    try (var cursor = new PageCursor(heap)) {
      for (long block = 0; block < heap.blockCount(); block++) {
        step.run();
        long page = cursor.moveTo(block);
        int count = heap.visibleItems(page, block, items);
        for (int i = 0; i < count; i++) {
          List<@Nullable Object> key =
              decoded(StoredFields.copy(heap, layout, page, block, items[i]));
          if (!key.equals(last) && !belongs(key, partition)) {
            return false;
          }
          last = key;
        }
      }
    }
    return true;
  }

  private List<@Nullable Object> decoded(List<byte @Nullable []> stored) {
    var key = new ArrayList<@Nullable Object>(stored.size());
    for (byte[] datum : stored) {
      key.add(datum == null ? null : codecs.get(key.size()).decode(datum));
    }
    return key;
  }

  private boolean belongs(List<@Nullable Object> key, int partition) {
    List<Object> values = key.stream().filter(Objects::nonNull).toList();
    return values.size() < key.size()
        ? partition == ranges.defaultPartition()
        : BoundSearch.holds(ranges, partition, values, orders);
  }
}

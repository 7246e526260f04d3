package io.pagewise.engine.join;

import io.pagewise.engine.row.RowLayout;
import io.pagewise.engine.row.RowRun;
import io.pagewise.engine.row.RowStore;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.KeyFilter;
import io.pagewise.engine.vector.KeySet;
import io.pagewise.types.memory.Mem;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;
import org.apache.arrow.memory.BufferAllocator;

/// The right rows of a join with an index on their keys, ready for any number of probing workers.
final class JoinTable {
  private static final long PARALLEL_ABOVE = 100_000;

  /// An array of chains may have so many empty places for each row; a bitmap, so many clear bits.
  private static final long DENSE_SPREAD = 4;

  private static final long RANKED_SPREAD = 256;
  private static final long SMALL_SPAN = 1 << 12;

  private final JoinSpec spec;
  private final BuildSide side;
  private final RowLayout layout;
  private final List<RowRun> runs;
  private final long count;
  private final QueryContext context;
  private final Resources resources;
  private final JoinIndex index;
  private final boolean exact;
  private final AtomicBoolean unique = new AtomicBoolean(true);

  JoinTable(JoinSpec spec, BuildSide side, QueryContext context, Resources resources) {
    this.spec = spec;
    this.side = side;
    this.layout = side.layout();
    this.runs = side.runs();
    this.count = side.count();
    this.exact = side.exact();
    this.context = context;
    this.resources = resources;
    this.index = newIndex();
    side.indexed();
    boolean shared = count > PARALLEL_ABOVE && context.threads() > 1 && spec.keys().count() > 0;
    int codeAt = side.codeOffset();
    forMatchable(
        shared,
        (rows, size) -> {
          if (!index.insert(rows, size, codeAt, shared)) {
            unique.set(false);
          }
        });
  }

  private JoinIndex newIndex() {
    BufferAllocator allocator = side.indexAllocator();
    if (spec.keys().count() == 0) {
      // Every code is 0, so there is one chain.
      return resources.add(new DenseIndex(0, 0, allocator));
    }
    if (spec.hasWordKey() && side.least(0) <= side.greatest(0)) {
      long min = side.least(0);
      long span = side.greatest(0) - min;
      if (span >= 0 && span < SMALL_SPAN + count * DENSE_SPREAD) {
        return resources.add(new DenseIndex(min, span, allocator));
      }
      if (span >= 0 && span < count * RANKED_SPREAD && count < Integer.MAX_VALUE) {
        RankedIndex ranked = resources.add(new RankedIndex(min, span, allocator));
        int codeAt = side.codeOffset();
        forMatchable(false, (rows, size) -> ranked.declare(rows, size, codeAt));
        ranked.seal();
        return ranked;
      }
    }
    return resources.add(new HashIndex(count, allocator));
  }

  /// Visits the rows that can have a match, last run first, so that chains end up in order.
  private void forMatchable(boolean parallel, ObjIntConsumer<long[]> visitor) {
    AtomicInteger remaining = new AtomicInteger(runs.size());
    context.inParallel(
        parallel ? context.threads() : 1,
        () -> {
          long[] rows = new long[(int) Math.min(count, Batch.CAPACITY)];
          for (int i = remaining.decrementAndGet(); i >= 0; i = remaining.decrementAndGet()) {
            context.checkCancelled();
            runs.get(i).fill(rows);
            visitor.accept(rows, withoutNullKeys(rows, runs.get(i).count()));
          }
        });
  }

  private int withoutNullKeys(long[] rows, int size) {
    int kept = size;
    for (int key = 0; key < spec.keys().count(); key++) {
      if (layout.nullable(key) && !spec.keys().column(key).nullsMatch()) {
        int before = kept;
        kept = 0;
        for (int i = 0; i < before; i++) {
          if (!layout.isNull(rows[i], key)) {
            rows[kept++] = rows[i];
          }
        }
      }
    }
    return kept;
  }

  /// Filters on the left side's key columns, which drop only rows that cannot match.
  List<KeyFilter> keyFilters() {
    List<KeyFilter> filters = new ArrayList<>();
    for (int key = 0; key < spec.keys().count(); key++) {
      if (spec.keys().column(key).isWord() && !spec.keys().column(key).nullsMatch()) {
        filters.add(new KeyFilter(spec.leftKeys().get(key), keySet(key)));
      }
    }
    return filters;
  }

  private KeySet keySet(int key) {
    long min = side.least(key);
    long max = side.greatest(key);
    KeySet set = resources.add(new KeySet(context.allocator(), min, max, min > max ? 0 : count));
    int offset = layout.offset(key);
    forMatchable(
        false,
        (rows, size) -> {
          for (int i = 0; i < size; i++) {
            set.add(Mem.i64(rows[i] + offset));
          }
        });
    return set;
  }

  /// A row of NULLs, to pair with left rows that have no match.
  long newNullRow() {
    long row = resources.add(new RowStore(layout, context.allocator())).allocate();
    layout.setAllNull(row);
    return row;
  }

  JoinIndex index() {
    return index;
  }

  RowLayout layout() {
    return layout;
  }

  List<RowRun> runs() {
    return runs;
  }

  /// Whether all codes are exact.
  boolean exact() {
    return exact;
  }

  /// Whether no chain has more than one row.
  boolean unique() {
    return unique.get();
  }
}

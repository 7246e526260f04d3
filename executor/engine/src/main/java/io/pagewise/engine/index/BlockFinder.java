package io.pagewise.engine.index;

import io.pagewise.engine.compile.Specializer;
import io.pagewise.engine.plan.BlockSearch;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.scan.FoundRows;
import io.pagewise.engine.scan.HeapColumns;
import io.pagewise.pages.btree.BTreePage;
import io.pagewise.pages.btree.IndexTuple;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.value.TsQuery;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Runs a [BlockSearch] on one heap. Whatever cannot be searched finds every block.
public final class BlockFinder {
  private final SeqScan scan;
  private final HeapColumns table;
  private final Catalog catalog;
  private final QueryContext context;
  private final int blocks;

  private BlockFinder(SeqScan scan, HeapColumns table, int blocks, QueryContext context) {
    this.scan = scan;
    this.table = table;
    this.catalog = table.catalog();
    this.context = context;
    this.blocks = blocks;
  }

  /// The rows that may be a scan's, or null for all.
  public static @Nullable FoundRows find(SeqScan scan, HeapColumns table, QueryContext context) {
    long blocks = table.heap().blockCount();
    BlockSearch search = scan.search();
    return search == null || blocks > Integer.MAX_VALUE
        ? null
        : new BlockFinder(scan, table, (int) blocks, context).find(search);
  }

  private FoundRows find(BlockSearch search) {
    context.checkCancelled();
    return switch (search) {
      case BlockSearch.Every(var parts) -> combine(parts, true, this::find);
      case BlockSearch.Either(var parts) -> combine(parts, false, this::find);
      case BlockSearch.InBTree(int index, var conditions) ->
          withValues(conditions, bound -> inBTree(index, bound));
      case BlockSearch.InBrin(int index, var conditions) ->
          withValues(conditions, bound -> inBrin(index, bound));
      case BlockSearch.ByTid(var conditions) -> withValues(conditions, this::byTid);
      case BlockSearch.InGin gin -> inGin(gin);
    };
  }

  private FoundRows all() {
    var all = new BitSet();
    all.set(0, blocks);
    return new FoundRows(all);
  }

  private <T> FoundRows combine(List<T> parts, boolean every, Function<T, FoundRows> finder) {
    if (parts.isEmpty()) {
      return every ? all() : new FoundRows();
    }
    FoundRows found = finder.apply(parts.getFirst());
    for (int i = 1; i < parts.size() && !(every && found.isEmpty()); i++) {
      if (every) {
        found = found.and(finder.apply(parts.get(i)));
      } else {
        found.or(finder.apply(parts.get(i)));
      }
    }
    return found;
  }

  /// A value that raises an error is left to the first row that reaches it, if any does.
  private FoundRows withValues(
      List<IndexScan.Condition> conditions, Function<List<IndexScan.Condition>, FoundRows> finder) {
    List<IndexScan.Condition> bound = new ArrayList<>();
    for (IndexScan.Condition test : conditions) {
      List<Expr> values =
          test.values().stream().map(value -> Specializer.specialize(value, context)).toList();
      if (!values.stream().allMatch(Expr.Constant.class::isInstance)) {
        return all();
      }
      bound.add(new IndexScan.Condition(test.column(), test.test(), values));
    }
    return finder.apply(bound);
  }

  private void mark(FoundRows found, long tid) {
    if (tid >>> 16 < blocks) {
      found.add((int) (tid >>> 16), (int) tid);
    }
  }

  private FoundRows inBTree(int index, List<IndexScan.Condition> conditions) {
    var rows =
        new SeqScan(
            scan.table(),
            scan.alias(),
            List.of(table.table()),
            List.of(),
            List.of(),
            null,
            0,
            null,
            null);
    var search =
        new IndexSearch(
            new IndexScan(rows, index, conditions, IndexScan.Order.ANY, null, 0),
            0,
            List.of(),
            context);
    OpenIndex open = search.index(0);
    var found = new FoundRows();
    try (var scanner =
        new LeafScanner(
            open.pages(),
            open.keys(),
            open.matcher(search.intervals(), 1),
            LeafRun.WHOLE,
            1,
            new IndexCounters(),
            context)) {
      scanner.scan(
          (leaf, _, first, last) -> {
            for (int item = first; item <= last; item++) {
              long tuple = BTreePage.tuple(leaf, item);
              for (int i = IndexTuple.heapTidCount(tuple) - 1; i >= 0; i--) {
                mark(found, IndexTuple.heapTid(tuple, i));
              }
            }
            return true;
          });
    }
    return found;
  }

  private FoundRows inBrin(int oid, List<IndexScan.Condition> conditions) {
    IndexDefinition index = IndexDefinition.on(catalog, table.table(), oid);
    if (!index.isCurrent(catalog)) {
      return all();
    }
    try (var brin = new BrinReader(index, conditions, table, context)) {
      return new FoundRows(brin.find(blocks));
    }
  }

  private FoundRows inGin(BlockSearch.InGin search) {
    IndexDefinition index = IndexDefinition.on(catalog, table.table(), search.index());
    if (!index.isCurrent(catalog)
        || !(Specializer.specialize(search.value(), context)
            instanceof Expr.Constant(var value, _))) {
      return all();
    }
    if (value == null) {
      return new FoundRows();
    }
    try (var gin = new GinReader(index, search.column(), table, context)) {
      if (value instanceof TsQuery query) {
        FoundRows found = withWords(gin, query.withoutNegations());
        gin.allPending(tid -> mark(found, tid));
        return found;
      }
      List<Object> entries =
          GinEntries.of(
              index.keys().get(search.column()).operatorClass(), value, catalog.types().encoding());
      FoundRows found = combine(entries, search.all(), entry -> listed(gin, entry, _ -> false));
      gin.pending(entries, tid -> mark(found, tid));
      return found;
    }
  }

  private FoundRows withWords(GinReader gin, TsQuery query) {
    return switch (query) {
      case TsQuery.Word word ->
          listed(gin, word.text(), entry -> word.prefix() && word.matches((String) entry));
      case TsQuery.Pair pair ->
          combine(
              List.of(pair.left(), pair.right()),
              pair.operator() != TsQuery.Operator.OR,
              side -> withWords(gin, side));
      default -> all();
    };
  }

  private FoundRows listed(GinReader gin, Object first, Predicate<Object> further) {
    var found = new FoundRows();
    gin.find(first, further, tid -> mark(found, tid));
    return found;
  }

  private FoundRows byTid(List<IndexScan.Condition> conditions) {
    var order = new KeyOrder(IndexDefinition.Key.TID, catalog.types().get(Oids.TID));
    var found = new BitSet();
    bisect(Intervals.allOf(conditions, 0, order, context), order, 0, blocks, found);
    return new FoundRows(found);
  }

  private static void bisect(Intervals wanted, KeyOrder order, int first, int end, BitSet found) {
    var range =
        new KeyValues(new long[] {(long) first << 16, ((long) end << 16) - 1}, new Object[2]);
    if (first == end || !wanted.overlaps(range, order)) {
      return;
    }
    if (end - first == 1) {
      found.set(first);
    } else {
      bisect(wanted, order, first, (first + end) >>> 1, found);
      bisect(wanted, order, (first + end) >>> 1, end, found);
    }
  }
}

package io.pagewise.optimizer.cost;

import io.pagewise.pages.catalog.Attribute;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.pages.page.Fork;
import io.pagewise.pages.page.Page;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.system.IndexRow;
import io.pagewise.types.system.OperatorClassRow;
import io.pagewise.types.system.RelationKind;
import io.pagewise.types.system.StatisticRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/// The size, keys and value distributions of a table together with its heirs or partitions.
///
/// Estimates may be wrong, but [#keys] and [#isNotNull] are facts that rewrites rely on.
public final class TableStatistics {

  private static final int TUPLE_OVERHEAD = 28;
  private static final int VARIABLE_WIDTH_GUESS = 20;

  private final Catalog catalog;
  private final Relation relation;
  private final List<Integer> heaps;
  private final boolean inherited;
  private final List<List<Integer>> keys;
  private final Map<Integer, Optional<ColumnStatistics>> columns = new ConcurrentHashMap<>();
  private final Map<Integer, Double> rowsOfHeap = new HashMap<>();
  private double rows;
  private double pages;
  private double allVisiblePages;

  TableStatistics(Catalog catalog, Relation relation, boolean only) {
    this.catalog = catalog;
    this.relation = relation;
    var found = new LinkedHashSet<Integer>();
    collectHeaps(relation, only, found);
    this.heaps = List.copyOf(found);
    this.inherited = !heaps.equals(List.of(relation.oid()));
    heaps.forEach(heap -> measure(catalog.relation(heap)));
    this.keys = hasHeirs() ? List.of() : readKeys();
  }

  /// That of the snapshot in which the table is read.
  public Catalog catalog() {
    return catalog;
  }

  public Relation relation() {
    return relation;
  }

  /// The tables that hold its rows.
  public List<Integer> heaps() {
    return heaps;
  }

  public double rows() {
    return rows;
  }

  public double pages() {
    return pages;
  }

  /// The part of its rows that lies in some of its heaps.
  public double shareOf(List<Integer> someHeaps) {
    if (someHeaps.size() == heaps.size() || rows == 0) {
      return 1;
    }
    return someHeaps.stream().mapToDouble(heap -> rowsOfHeap.getOrDefault(heap, 0.0)).sum() / rows;
  }

  public double allVisibleFraction() {
    return pages == 0 ? 1 : Math.min(1, allVisiblePages / pages);
  }

  /// Lists of attribute numbers in which no two rows agree and no row has a NULL.
  public List<List<Integer>> keys() {
    return keys;
  }

  public boolean isNotNull(int attribute) {
    return attribute < 0 || (!hasHeirs() && attribute(attribute).notNull());
  }

  public Optional<ColumnStatistics> column(int attribute) {
    return attribute < 0 ? Optional.empty() : columns.computeIfAbsent(attribute, this::readColumn);
  }

  /// A parent's keys do not cover its heirs, and an heir may drop its NOT NULL.
  private boolean hasHeirs() {
    return inherited && relation.kind() != RelationKind.PARTITIONED_TABLE;
  }

  private Attribute attribute(int number) {
    return relation.attributes().get(number - 1);
  }

  private void collectHeaps(Relation table, boolean only, Set<Integer> found) {
    if (table.kind() != RelationKind.PARTITIONED_TABLE) {
      found.add(table.oid());
    }
    if (!only && table.row().mayHaveChildren()) {
      for (int child : catalog.children(table.oid())) {
        collectHeaps(catalog.relation(child), false, found);
      }
    }
  }

  /// A partition's recorded size is taken on trust, so that planning touches no file of it.
  private void measure(Relation heap) {
    boolean counted = heap.reltuples() > 0 && heap.relpages() > 0;
    double size =
        (counted && inherited) || heap.kind() == RelationKind.FOREIGN_TABLE
            ? heap.relpages()
            : (double) catalog.sizeInBytes(heap.oid(), Fork.MAIN) / Page.SIZE;
    pages += size;
    double own = size * (counted ? heap.reltuples() / heap.relpages() : guessRowsPerPage(heap));
    rowsOfHeap.put(heap.oid(), own);
    rows += own;
    allVisiblePages += heap.relallvisible();
  }

  private static double guessRowsPerPage(Relation heap) {
    double width = TUPLE_OVERHEAD;
    for (Attribute attribute : heap.attributes()) {
      width += attribute.length() > 0 ? attribute.length() : VARIABLE_WIDTH_GUESS;
    }
    return Page.SIZE / width;
  }

  /// Autovacuum never analyzes a partitioned table, so its largest partition often has to speak for
  /// it. That tells how varied the values are, but not which they are.
  private Optional<ColumnStatistics> readColumn(int number) {
    Optional<ColumnStatistics> own = readColumn(relation, attribute(number), inherited);
    if (own.isPresent() || !inherited || heaps.isEmpty()) {
      return own;
    }
    Relation largest =
        catalog.relation(
            Collections.max(rowsOfHeap.entrySet(), Map.Entry.comparingByValue()).getKey());
    return largest
        .findAttribute(attribute(number).name())
        .flatMap(attribute -> readColumn(largest, attribute, false))
        .map(ColumnStatistics::withoutValues);
  }

  /// Statistics only guide choices, so ones that cannot be read count as missing.
  private Optional<ColumnStatistics> readColumn(
      Relation table, Attribute attribute, boolean ofTree) {
    try {
      for (StatisticRow row : StatisticRow.ofRelation(catalog.system(), table.oid())) {
        if (row.attribute() == attribute.number() && row.coversChildren() == ofTree) {
          PgType type = catalog.types().get(attribute.type().oid());
          return Optional.of(ColumnStatistics.read(row, type, rows, catalog.types()));
        }
      }
      return Optional.empty();
    } catch (PagewiseException _) {
      return Optional.empty();
    }
  }

  private List<List<Integer>> readKeys() {
    var found = new ArrayList<List<Integer>>();
    for (IndexRow index : IndexRow.ofTable(catalog.system(), relation.oid())) {
      if (index.isUnique()
          && index.isValid()
          && index.isImmediate()
          && index.predicateTree().isEmpty()
          && hasPlainColumns(index)) {
        int[] key = Arrays.copyOf(index.attributes(), index.keyCount());
        found.add(Arrays.stream(key).boxed().toList());
      }
    }
    return found;
  }

  private boolean hasPlainColumns(IndexRow index) {
    int[] numbers = index.attributes();
    int[] collations = index.collations();
    int[] classes = index.operatorClasses();
    for (int i = 0; i < classes.length; i++) {
      if (numbers[i] <= 0
          || !attribute(numbers[i]).notNull()
          || attribute(numbers[i]).type().collation() != collations[i]
          || !OperatorClassRow.get(catalog.system(), classes[i]).isDefault()) {
        return false;
      }
    }
    return true;
  }
}

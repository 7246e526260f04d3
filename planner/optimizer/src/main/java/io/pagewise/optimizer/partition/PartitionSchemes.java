package io.pagewise.optimizer.partition;

import io.pagewise.engine.partition.RowPlacement;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.PartitionBounds;
import io.pagewise.engine.plan.PartitionScheme;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.pages.catalog.Attribute;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.types.collation.Collation;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.system.OperatorClassRow;
import io.pagewise.types.system.PartitionKeyRow;
import io.pagewise.types.system.PartitionStrategy;
import io.pagewise.types.system.RelationKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The schemes of a database's partitioned tables. Each is read on first use and kept.
public final class PartitionSchemes {
  /// What two tables must share for equal keys to lie in partitions at the same position.
  private record Layout(List<Integer> families, List<Integer> collations, PartitionBounds bounds) {}

  /// @param unconfirmed the attribute numbers of the range keys, at any level, that are usable only
  ///   if the rows confirm their order
  private record Known(PartitionScheme scheme, BitSet unconfirmed) {}

  /// One reading of a table's levels.
  ///
  /// @param step throws to cancel the confirming of orders; null to confirm none
  private record Reading(
      Relation root, KeyReader keyReader, BitSet unconfirmed, @Nullable Runnable step) {}

  private final Catalog catalog;
  private final Map<Integer, Known> schemes = new ConcurrentHashMap<>();
  private final Map<Integer, PartitionScheme> confirmed = new ConcurrentHashMap<>();
  private final Map<Layout, PartitionBounds> layouts = new ConcurrentHashMap<>();

  public PartitionSchemes(Catalog catalog) {
    this.catalog = catalog;
  }

  /// Two tables are partitioned alike if their schemes have the very same `bounds` object.
  ///
  /// @param keyReader reads the expressions of `partexprs`, given an expression for each attribute
  /// @param tested the attribute numbers that the query could prune by. Confirming an order reads
  ///   the whole table, so it waits for a query that could gain by it.
  PartitionScheme of(Relation table, KeyReader keyReader, Supplier<BitSet> tested, Runnable step) {
    Known known =
        schemes.computeIfAbsent(
            table.oid(),
            _ -> {
              var reading = new Reading(table, keyReader, new BitSet(), null);
              return new Known(read(table, reading), reading.unconfirmed());
            });
    if (known.unconfirmed().isEmpty() || !known.unconfirmed().intersects(tested.get())) {
      return known.scheme();
    }
    // Not `computeIfAbsent`, in which other queries would wait and be deaf to a cancel.
    PartitionScheme scheme = confirmed.get(table.oid());
    if (scheme == null) {
      scheme = read(table, new Reading(table, keyReader, new BitSet(), step));
      confirmed.put(table.oid(), scheme);
    }
    return scheme;
  }

  interface KeyReader {
    List<Expr> read(String tree, IntFunction<Expr> column);
  }

  private PartitionScheme read(Relation table, Reading reading) {
    PartitionKeyRow row = PartitionKeyRow.find(catalog.system(), table.oid()).orElseThrow();
    List<PartitionScheme.Key> keys =
        keys(row, attribute -> column(table, reading.root(), attribute), reading.keyReader());
    var sorted = new SortedBounds(catalog, table, row.strategy(), keys);
    if (!isConfirmed(keys, sorted, reading)) {
      keys = usable(keys, false);
      sorted = new SortedBounds(catalog, table, row.strategy(), keys);
    }
    var partitions = new ArrayList<PartitionScheme.Partition>();
    var heaps = new ArrayList<Integer>();
    boolean nested = false;
    for (Relation child : sorted.partitions()) {
      PartitionScheme below =
          child.kind() == RelationKind.PARTITIONED_TABLE ? read(child, reading) : null;
      partitions.add(new PartitionScheme.Partition(child.oid(), below));
      heaps.addAll(below == null ? List.of(child.oid()) : below.heaps());
      nested |= below != null;
    }
    var layout =
        new Layout(
            Arrays.stream(row.operatorClasses())
                .mapToObj(oid -> operatorClass(oid).family())
                .toList(),
            Terms.map(keys, PartitionScheme.Key::collation),
            sorted.bounds());
    return new PartitionScheme(
        keys,
        layouts.computeIfAbsent(layout, Layout::bounds),
        List.copyOf(partitions),
        List.copyOf(heaps),
        nested,
        1 + commonLevels(partitions));
  }

  @SuppressWarnings("ReferenceEquality") // Equal bounds are one object.
  private static int commonLevels(List<PartitionScheme.Partition> partitions) {
    PartitionScheme first = partitions.isEmpty() ? null : partitions.getFirst().below();
    int common = first == null ? 0 : first.levels();
    for (PartitionScheme.Partition partition : partitions) {
      PartitionScheme own = partition.below();
      int depth = 0;
      while (first != null
          && own != null
          && depth < Math.min(common, own.levels())
          && own.level(depth).bounds() == first.level(depth).bounds()
          && own.level(depth).keys().equals(first.level(depth).keys())) {
        depth++;
      }
      common = depth;
    }
    return common;
  }

  /// Lists and hashes place rows by equality alone, so only ranges depend on the source's order.
  private boolean isConfirmed(
      List<PartitionScheme.Key> keys, SortedBounds sorted, Reading reading) {
    if (!(sorted.bounds() instanceof PartitionBounds.Ranges ranges)
        || keys.stream()
            .allMatch(
                key -> collations(key.value(), key.collation()).allMatch(Collation::trusted))) {
      return true;
    }
    if (!keys.stream().allMatch(key -> key.value() instanceof Expr.Input)) {
      return false;
    }
    keys.forEach(key -> reading.unconfirmed().or(Exprs.inputs(key.value())));
    Runnable step = reading.step();
    return step != null
        && new RowPlacement(catalog, reading.root(), keys, ranges, step).holds(sorted.partitions());
  }

  /// A partition's column as the root's of the same name, whatever its position.
  private static Expr column(Relation table, Relation root, int attribute) {
    Attribute inRoot =
        root.findAttribute(table.attributes().get(attribute - 1).name()).orElseThrow();
    return new Expr.Input(inRoot.number(), inRoot.type());
  }

  private List<PartitionScheme.Key> keys(
      PartitionKeyRow row, IntFunction<Expr> column, KeyReader keyReader) {
    int[] attributes = row.attributes();
    Iterator<Expr> expressions = expressions(row, column, keyReader).iterator();
    var keys = new ArrayList<PartitionScheme.Key>();
    for (int i = 0; i < attributes.length; i++) {
      boolean known = attributes[i] != 0 || expressions.hasNext();
      Expr value =
          attributes[i] != 0
              ? column.apply(attributes[i])
              : known ? expressions.next() : Exprs.TRUE;
      OperatorClassRow operatorClass = operatorClass(row.operatorClasses()[i]);
      int collation = row.collations()[i];
      boolean usable =
          known
              && operatorClass.isDefault()
              && catalog.types().get(value.type().oid()).decodable()
              && isDependable(value, collation, row.strategy());
      keys.add(
          new PartitionScheme.Key(
              Exprs.unlabelled(value), operatorClass.inputType(), collation, usable));
    }
    // Bounds cannot be ordered or searched by some of their keys.
    return usable(keys, keys.stream().allMatch(PartitionScheme.Key::usable));
  }

  private static List<PartitionScheme.Key> usable(List<PartitionScheme.Key> keys, boolean usable) {
    return Terms.map(
        keys,
        key -> new PartitionScheme.Key(key.value(), key.comparedAs(), key.collation(), usable));
  }

  /// None if they cannot be read; the table is then scanned without pruning by them.
  private static List<Expr> expressions(
      PartitionKeyRow row, IntFunction<Expr> column, KeyReader keyReader) {
    try {
      return row.expressionsTree().map(tree -> keyReader.read(tree, column)).orElse(List.of());
    } catch (PagewiseException _) {
      return List.of();
    }
  }

  /// Whether values are ordered and hashed here just as they were when rows were placed, as far as
  /// the catalogs tell.
  private boolean isDependable(Expr key, int collation, PartitionStrategy strategy) {
    try {
      return collations(key, collation)
          .allMatch(
              rules ->
                  (rules.trusted() || rules.unconfirmed())
                      && (strategy != PartitionStrategy.HASH || rules.deterministic()));
    } catch (PagewiseException _) {
      return false;
    }
  }

  private Stream<Collation> collations(Expr key, int collation) {
    return catalog.types().get(key.type().oid()).orderingCollations(collation).stream()
        .map(catalog.types().collations()::get);
  }

  private OperatorClassRow operatorClass(int oid) {
    return OperatorClassRow.get(catalog.system(), oid);
  }
}

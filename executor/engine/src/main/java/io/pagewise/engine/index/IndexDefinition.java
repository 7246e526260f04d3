package io.pagewise.engine.index;

import static java.util.Objects.requireNonNull;

import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.pages.page.Fork;
import io.pagewise.pages.page.Page;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.Types;
import io.pagewise.types.collation.Collation;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.IndexRow;
import io.pagewise.types.system.InheritanceRow;
import io.pagewise.types.system.OidRanges;
import io.pagewise.types.system.OperatorClassRow;
import io.pagewise.types.system.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// What the catalogs say of a valid index of a kind that can be read.
///
/// @param attributes for each column, the table's attribute number, or 0 for an expression
/// @param keys its key columns; any further attributes are INCLUDE columns
public record IndexDefinition(
    Relation relation, IndexRow row, Method method, List<Integer> attributes, List<Key> keys) {
  private static final int FIRST_UNPINNED_OID = 10_000;
  private static final int C_COLLATION = 950;

  public enum Method {
    BTREE,
    GIN,
    BRIN;

    static @Nullable Method of(int oid) {
      return switch (oid) {
        case 403 -> BTREE;
        case 2742 -> GIN;
        case 3580 -> BRIN;
        default -> null;
      };
    }
  }

  /// @param type the type that its operator class compares
  /// @param collation the collation whose order it has
  public record Key(
      int type,
      int collation,
      boolean descending,
      boolean nullsFirst,
      Order order,
      String operatorClass) {
    /// The order that a heap has by itself.
    public static final Key TID = new Key(Oids.TID, 0, false, false, Order.REPRODUCED, "tid_ops");

    public boolean searchable() {
      return order == Order.REPRODUCED;
    }
  }

  /// Whether Pagewise orders a column's values as the index does.
  public enum Order {
    REPRODUCED,
    /// Only the entries can tell, as the collation has no recorded version.
    UNCONFIRMED,
    UNKNOWN
  }

  private static final class Known {
    final Map<Integer, List<IndexDefinition>> byTable = new ConcurrentHashMap<>();
    final Map<Integer, Boolean> inOrder = new ConcurrentHashMap<>();
    final Map<Integer, Boolean> untouched = new ConcurrentHashMap<>();
  }

  /// The usable indexes of a table.
  public static List<IndexDefinition> of(Catalog catalog, int table) {
    return catalog
        .cached(Known.class, _ -> new Known())
        .byTable
        .computeIfAbsent(
            table,
            _ ->
                IndexRow.ofTable(catalog.system(), table).stream()
                    .filter(row -> row.isValid() && row.isReady() && row.isLive())
                    .filter(
                        row -> Method.of(catalog.relation(row.oid()).row().accessMethod()) != null)
                    .map(row -> read(catalog, row))
                    .toList());
  }

  /// The index of `table` that is `index`, a partition of it, or else of its shape.
  static IndexDefinition on(Catalog catalog, int table, int index) {
    for (IndexDefinition candidate : of(catalog, table)) {
      if (descendsFrom(catalog, candidate.relation().oid(), index)) {
        return candidate;
      }
    }
    IndexShapes shapes = IndexShapes.in(catalog);
    int owner = IndexRow.find(catalog.system(), index).orElseThrow().table();
    for (IndexDefinition candidate : of(catalog, table)) {
      if (owner != table && shapes.of(candidate) == shapes.of(on(catalog, owner, index))) {
        return candidate;
      }
    }
    throw new PagewiseException(
            SqlState.INDEX_CORRUPTED,
            "table \"%s\" lacks its part of index \"%s\""
                .formatted(catalog.relation(table).name(), catalog.relation(index).name()))
        .withHint(IndexPages.HINT);
  }

  private static boolean descendsFrom(Catalog catalog, int index, int ancestor) {
    return index == ancestor
        || InheritanceRow.ofChild(catalog.system(), index).stream()
            .anyMatch(link -> descendsFrom(catalog, link.parent(), ancestor));
  }

  private static IndexDefinition read(Catalog catalog, IndexRow row) {
    Relation relation = catalog.relation(row.oid());
    Method method = requireNonNull(Method.of(relation.row().accessMethod()));
    int[] classes = row.operatorClasses();
    int[] collations = row.collations();
    List<Key> keys = new ArrayList<>();
    for (int i = 0; i < row.keyCount(); i++) {
      OperatorClassRow operators = OperatorClassRow.get(catalog.system(), classes[i]);
      String name = operators.name();
      int collation =
          name.endsWith("_pattern_ops")
                  || (method == Method.GIN
                      && (name.equals(GinEntries.JSONB) || name.equals(GinEntries.WORDS)))
              ? C_COLLATION
              : collations[i];
      PgType type = catalog.types().get(relation.attributes().get(i).type().oid());
      boolean comparable =
          (operators.family() < FIRST_UNPINNED_OID || isOwnOrder(method, operators, type))
              && !name.equals("record_image_ops")
              && (method != Method.BRIN || name.endsWith("_minmax_ops"))
              && type.decodable()
              && type.codec().reproducesOrder();
      keys.add(
          new Key(
              operators.inputType(),
              collation,
              row.isDescending(i),
              row.hasNullsFirst(i),
              comparable ? orderOf(type, collation, catalog.types()) : Order.UNKNOWN,
              name));
    }
    return new IndexDefinition(
        relation, row, method, Arrays.stream(row.attributes()).boxed().toList(), keys);
  }

  /// Whether an extension's operator class is the one that its type's codec stands for.
  private static boolean isOwnOrder(Method method, OperatorClassRow operators, PgType type) {
    return method == Method.BTREE
        && operators.isDefault()
        && operators.inputType() == type.base().oid()
        && OidRanges.isUsers(operators.inputType());
  }

  private static Order orderOf(PgType type, int collation, Types types) {
    Order order = Order.REPRODUCED;
    for (int oid : type.orderingCollations(collation)) {
      Collation rules = types.collations().get(oid);
      if (rules.unconfirmed()) {
        order = Order.UNCONFIRMED;
      } else if (!rules.trusted()) {
        return Order.UNKNOWN;
      }
    }
    return order;
  }

  /// Whether its pages are those of the snapshot. WAL is replayed only for B-trees. The parts of a
  /// partitioned index each have their own answer.
  public boolean isCurrent(Catalog catalog) {
    int oid = relation.oid();
    return method == Method.BTREE
        || !relation.hasStorage()
        || catalog
            .cached(Known.class, _ -> new Known())
            .untouched
            .computeIfAbsent(
                oid,
                _ ->
                    catalog.lastChange(
                            catalog.location(oid),
                            0,
                            catalog.sizeInBytes(oid, Fork.MAIN) / Page.SIZE)
                        == 0);
  }

  /// How many leading key columns can be searched.
  public int searchableKeys() {
    return (int) keys.stream().takeWhile(Key::searchable).count();
  }

  /// How many can be searched once the index is [#confirmed].
  public int confirmableKeys() {
    return (int) keys.stream().takeWhile(key -> key.order() != Order.UNKNOWN).count();
  }

  /// This index with its unconfirmed columns searchable, if its entries for some heaps are in this
  /// host's order. Each heap's entries are read once.
  ///
  /// @param step throws to cancel
  public Optional<IndexDefinition> confirmed(Catalog catalog, List<Integer> heaps, Runnable step) {
    Map<Integer, Boolean> verdicts = catalog.cached(Known.class, _ -> new Known()).inOrder;
    for (int heap : heaps) {
      IndexDefinition part = on(catalog, heap, relation.oid());
      // Not `computeIfAbsent`, in which other queries would wait and be deaf to a cancel.
      Boolean holds = verdicts.get(part.relation.oid());
      if (holds == null) {
        holds = EntryOrder.holds(catalog, part, step);
        verdicts.put(part.relation.oid(), holds);
      }
      if (!holds) {
        return Optional.empty();
      }
    }
    List<Key> searchable = new ArrayList<>(keys);
    searchable
        .subList(0, confirmableKeys())
        .replaceAll(
            key ->
                new Key(
                    key.type,
                    key.collation,
                    key.descending,
                    key.nullsFirst,
                    Order.REPRODUCED,
                    key.operatorClass));
    return Optional.of(new IndexDefinition(relation, row, method, attributes, searchable));
  }

  /// The type whose codec reads and orders a key column.
  PgType keyType(int column, Types types) {
    PgType compared = types.get(keys.get(column).type());
    return compared.typtype() == TypeKind.PSEUDO
        ? types.get(relation.attributes().get(column).type().oid())
        : compared;
  }
}

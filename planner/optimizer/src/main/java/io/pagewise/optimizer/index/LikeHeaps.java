package io.pagewise.optimizer.index;

import io.pagewise.engine.index.IndexDefinition;
import io.pagewise.engine.index.IndexShapes;
import io.pagewise.optimizer.cost.TableStatistics;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.types.system.IndexRow;
import io.pagewise.types.system.RelationKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/// Sorts the partitions or heirs of a table into groups that have the same indexes.
///
/// @param groups each keeps the heaps' order
/// @param common the indexes that all the heaps have, as one table's definitions
record LikeHeaps(List<Integer> heaps, List<List<Integer>> groups, List<IndexDefinition> common) {
  /// Each group is planned apart, so the smallest beyond these form one.
  private static final int MOST_GROUPS = 16;

  private static final class Known {
    final Map<Integer, LikeHeaps> ofWholeTables = new ConcurrentHashMap<>();
    final Map<Integer, Boolean> inheritAll = new ConcurrentHashMap<>();
  }

  /// @param heaps at least one of the table's
  static LikeHeaps of(TableStatistics table, List<Integer> heaps) {
    Catalog catalog = table.catalog();
    if (heaps.size() == 1) {
      return new LikeHeaps(heaps, List.of(heaps), IndexDefinition.of(catalog, heaps.getFirst()));
    }
    Known known = catalog.cached(Known.class, _ -> new Known());
    int oid = table.relation().oid();
    if (known.inheritAll.computeIfAbsent(oid, _ -> hasOnlyIndexesOfParent(table))) {
      return new LikeHeaps(heaps, List.of(heaps), IndexDefinition.of(catalog, oid));
    }
    LikeHeaps whole =
        heaps.size() == table.heaps().size()
            ? known.ofWholeTables.computeIfAbsent(oid, _ -> compare(table, heaps))
            : null;
    return whole != null && whole.heaps.equals(heaps) ? whole : compare(table, heaps);
  }

  /// The usual case, which is told without reading each index's definition.
  private static boolean hasOnlyIndexesOfParent(TableStatistics table) {
    Catalog catalog = table.catalog();
    long inherited =
        IndexRow.ofTable(catalog.system(), table.relation().oid()).stream()
            .filter(IndexRow::isValid)
            .count();
    return table.relation().kind() == RelationKind.PARTITIONED_TABLE
        && table.heaps().stream()
            .allMatch(heap -> IndexRow.ofTable(catalog.system(), heap).size() == inherited);
  }

  private static LikeHeaps compare(TableStatistics table, List<Integer> heaps) {
    Catalog catalog = table.catalog();
    IndexShapes shapes = IndexShapes.in(catalog);
    Map<Set<Integer>, List<Integer>> byShapes = new LinkedHashMap<>();
    for (int heap : heaps) {
      byShapes.computeIfAbsent(shapes.ofTable(heap), _ -> new ArrayList<>()).add(heap);
    }
    var shared = new HashSet<>(shapes.ofTable(heaps.getFirst()));
    byShapes.keySet().forEach(shared::retainAll);
    List<IndexDefinition> common = new ArrayList<>();
    if (table.relation().kind() == RelationKind.PARTITIONED_TABLE) {
      common.addAll(IndexDefinition.of(catalog, table.relation().oid()));
      common.forEach(index -> shared.remove(shapes.of(index)));
    }
    IndexDefinition.of(catalog, heaps.getFirst()).stream()
        .filter(index -> shared.contains(shapes.of(index)))
        .forEach(common::add);
    return new LikeHeaps(heaps, fewest(new ArrayList<>(byShapes.values()), table, heaps), common);
  }

  private static List<List<Integer>> fewest(
      List<List<Integer>> groups, TableStatistics table, List<Integer> heaps) {
    if (groups.size() <= MOST_GROUPS) {
      return groups;
    }
    groups.sort(Comparator.comparingDouble(table::shareOf).reversed());
    List<List<Integer>> kept = new ArrayList<>(groups.subList(0, MOST_GROUPS - 1));
    var rest = new ArrayList<>(heaps);
    kept.forEach(group -> rest.removeAll(Set.copyOf(group)));
    kept.add(rest);
    return kept;
  }
}

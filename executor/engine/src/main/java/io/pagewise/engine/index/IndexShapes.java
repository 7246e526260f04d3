package io.pagewise.engine.index;

import io.pagewise.pages.catalog.Attribute;
import io.pagewise.pages.catalog.Catalog;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Numbers the indexes of a database, so that those which one plan can search alike on the
/// partitions or heirs of a table share a number.
public final class IndexShapes {
  private static final Pattern PLACE_IN_SOURCE = Pattern.compile(" :location -?\\d+");

  private final Catalog catalog;
  private final Map<Shape, Integer> numbers = new ConcurrentHashMap<>();
  private final Map<Integer, Integer> byIndex = new ConcurrentHashMap<>();
  private final Map<Integer, Set<Integer>> byTable = new ConcurrentHashMap<>();

  /// @param trees its expressions and predicate, which name columns by number
  /// @param numbering the table's column names, if there are trees
  private record Shape(
      IndexDefinition.Method method,
      List<IndexDefinition.Key> keys,
      List<String> columns,
      List<String> trees,
      List<String> numbering) {}

  private IndexShapes(Catalog catalog) {
    this.catalog = catalog;
  }

  public static IndexShapes in(Catalog catalog) {
    return catalog.cached(IndexShapes.class, IndexShapes::new);
  }

  /// The numbers of a table's usable indexes.
  public Set<Integer> ofTable(int table) {
    return byTable.computeIfAbsent(
        table,
        _ ->
            IndexDefinition.of(catalog, table).stream()
                .map(this::of)
                .collect(Collectors.toUnmodifiableSet()));
  }

  public int of(IndexDefinition index) {
    return byIndex.computeIfAbsent(
        index.relation().oid(), oid -> numbers.computeIfAbsent(shape(index), _ -> oid));
  }

  private Shape shape(IndexDefinition index) {
    List<String> names =
        catalog.relation(index.row().table()).attributes().stream().map(Attribute::name).toList();
    List<String> trees =
        Stream.of(index.row().expressionsTree(), index.row().predicateTree())
            .map(tree -> PLACE_IN_SOURCE.matcher(tree.orElse("")).replaceAll(""))
            .toList();
    return new Shape(
        index.method(),
        index.keys(),
        index.attributes().stream().map(number -> number > 0 ? names.get(number - 1) : "").toList(),
        trees,
        trees.stream().allMatch(String::isEmpty) ? List.of() : names);
  }
}

package io.pagewise.optimizer.cost;

import io.pagewise.pages.catalog.Catalog;
import io.pagewise.sql.query.From;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// The statistics of a database's tables. They load on demand and are kept.
public final class Statistics {
  private record Key(int relation, boolean only) {}

  private final Catalog catalog;
  private final Map<Key, TableStatistics> tables = new ConcurrentHashMap<>();

  public Statistics(Catalog catalog) {
    this.catalog = catalog;
  }

  /// Those of the snapshot in which a table is read.
  public Statistics at(From.Table table) {
    return table.point() == 0 ? this : table.in(catalog).cached(Statistics.class, Statistics::new);
  }

  /// @param only whether to leave out the table's heirs and partitions
  public TableStatistics of(int relation, boolean only) {
    return tables.computeIfAbsent(
        new Key(relation, only),
        _ -> new TableStatistics(catalog, catalog.relation(relation), only));
  }
}

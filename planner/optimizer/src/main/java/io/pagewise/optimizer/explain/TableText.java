package io.pagewise.optimizer.explain;

import io.pagewise.engine.plan.Pruning;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.optimizer.cost.Statistics;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.sql.bind.context.SystemColumns;
import io.pagewise.types.codec.Identifiers;
import io.pagewise.types.system.RelationKind;
import java.util.ArrayList;
import java.util.List;

/// Names a scanned table, its columns and its partitions.
record TableText(Catalog catalog, int relation, String alias) {
  String name() {
    String name = catalog.relation(relation).name();
    return Identifiers.quote(name) + (alias.equals(name) ? "" : " " + Identifiers.quote(alias));
  }

  List<String> columns(List<Integer> attributes) {
    return Terms.map(attributes, number -> Identifiers.quote(alias) + "." + column(number));
  }

  private String column(int number) {
    return number < 0
        ? SystemColumns.name(number)
        : Identifiers.quote(catalog.relation(relation).attributes().get(number - 1).name());
  }

  /// How many of the table's partitions or heirs the plan reads. Nothing for a plain table.
  List<String> partitions(SeqScan scan, boolean listed) {
    List<Integer> heaps = scan.heaps();
    if (heaps.equals(List.of(relation))) {
      return List.of();
    }
    int all = catalog.cached(Statistics.class, Statistics::new).of(relation, false).heaps().size();
    String kind =
        catalog.relation(relation).kind() == RelationKind.PARTITIONED_TABLE
            ? "Partitions"
            : "Tables";
    var lines = new ArrayList<String>();
    Pruning pruning = scan.pruning();
    lines.add(
        pruning != null && pruning.grouped()
            ? "%s: %d of %d".formatted(kind, heaps.size(), all)
            : "%s: %d scanned, %d pruned".formatted(kind, heaps.size(), all - heaps.size()));
    if (listed && !heaps.isEmpty()) {
      List<String> names =
          Terms.map(heaps, heap -> Identifiers.quote(catalog.relation(heap).name()));
      lines.add(kind + " Scanned: " + String.join(", ", names));
    }
    return lines;
  }
}

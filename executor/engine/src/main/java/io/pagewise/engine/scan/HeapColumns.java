package io.pagewise.engine.scan;

import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.tuple.TupleLayout;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.pages.heap.HeapFile;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.List;

/// A scan's columns in one of its heaps.
///
/// @param catalog of the snapshot that the scan reads
/// @param attributes their numbers in this table
public record HeapColumns(
    Catalog catalog,
    int table,
    HeapFile heap,
    List<Integer> attributes,
    List<TypeRef> types,
    TupleLayout layout) {
  public static HeapColumns of(SeqScan scan, int table, Catalog catalog) {
    Relation relation = catalog.relation(table);
    List<Integer> attributes =
        table == scan.table().relation()
            ? scan.attributes()
            : byName(catalog.relation(scan.table().relation()), scan.attributes(), relation);
    return new HeapColumns(
        catalog,
        table,
        catalog.heap(table),
        attributes,
        scan.attributeTypes(),
        TupleLayout.of(relation, attributes));
  }

  private static List<Integer> byName(Relation parent, List<Integer> attributes, Relation child) {
    List<Integer> numbers = new ArrayList<>();
    for (int number : attributes) {
      numbers.add(
          number < 0
              ? number
              : child
                  .findAttribute(parent.attributes().get(number - 1).name())
                  .orElseThrow()
                  .number());
    }
    return numbers;
  }
}

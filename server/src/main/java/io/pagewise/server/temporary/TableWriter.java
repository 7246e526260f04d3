package io.pagewise.server.temporary;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.spill.HeldRows;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.Vector;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Writes the rows of one statement into a table, and holds them to its constraints.
final class TableWriter implements Consumer<Batch> {
  private final TemporaryTable table;
  private final HeldRows.Edit edit;
  private final boolean removes;
  private final boolean adds;
  private final Set<UniqueKey> doubtful = new LinkedHashSet<>();
  private long count;

  /// @param removes whether each row names an old one, which it replaces if it also `adds`
  TableWriter(TemporaryTable table, boolean removes, boolean adds) {
    this.table = table;
    this.removes = removes;
    this.adds = adds;
    edit = table.rows().edit();
  }

  /// Takes rows of [ChangeQueries].
  @Override
  public void accept(Batch batch) {
    if (!removes) {
      add(batch);
      return;
    }
    // A join may find an old row several times, and only the first counts.
    Vector numbers = batch.column(batch.width() - 1);
    int[] rows =
        IntStream.range(0, batch.size()).filter(row -> edit.remove(numbers.getLong(row))).toArray();
    if (!adds) {
      count += rows.length;
      return;
    }
    QueryContext context = table.rows().storage().context();
    List<TypeRef> types = Stream.of(batch.columns()).map(column -> column.type().ref()).toList();
    try (Batch first = Batch.allocate(types, context.types(), context.allocator())) {
      first.gather(batch, rows, rows.length);
      add(first);
    }
  }

  private void add(Batch batch) {
    int width = table.columns().size();
    for (int i = 0; i < width + table.checks().size(); i++) {
      Vector values = batch.column(i);
      IntStream rows = IntStream.range(0, batch.size());
      if (i < width && table.columns().get(i).notNull() && rows.anyMatch(values::isNull)) {
        throw new PagewiseException(
            SqlState.NOT_NULL_VIOLATION,
            "null value in column \"%s\" of relation \"%s\" violates not-null constraint"
                .formatted(table.columns().get(i).name(), table.name()));
      }
      if (i >= width && rows.anyMatch(row -> values.getLong(row) == 0)) {
        throw new PagewiseException(
            SqlState.CHECK_VIOLATION,
            "new row for relation \"" + table.name() + "\" violates check constraint");
      }
    }
    table.keys().stream().filter(key -> key.mayRepeat(batch, table)).forEachOrdered(doubtful::add);
    edit.add(batch);
    count += batch.size();
  }

  /// Makes the new rows the table's, and returns how many rows the statement touched.
  long finish(Workshop workshop) {
    workshop.replace(workshop.schema().with(table.with(edit.finish())));
    for (UniqueKey key : doubtful) {
      workshop.run(
          new ChangeQueries(table).duplicates(key),
          batch -> {
            throw new PagewiseException(
                    SqlState.UNIQUE_VIOLATION,
                    "duplicate key value violates unique constraint of \"" + table.name() + "\"")
                .withDetail(
                    "Key (%s)=%s already exists."
                        .formatted(String.join(", ", key.columns), batch.column(0).get(0)));
          });
    }
    return count;
  }
}

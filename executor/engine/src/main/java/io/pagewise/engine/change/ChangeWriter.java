package io.pagewise.engine.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pagewise.engine.plan.ChangeScan;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.stream.RowWriter;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.engine.vector.Vector;
import io.pagewise.engine.vector.Views;
import io.pagewise.pages.change.Committed;
import io.pagewise.pages.change.Ddl;
import io.pagewise.pages.change.RowChange;
import io.pagewise.pages.change.RowImage;
import io.pagewise.pages.change.TableEffect;
import io.pagewise.pages.change.TableVersion;
import io.pagewise.types.value.TextEncoding;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Fills batches with the rows of a [ChangeScan]. For one thread.
final class ChangeWriter implements AutoCloseable {
  private record Names(byte[] schema, byte[] table) {}

  private final ChangeScan scan;
  private final QueryContext context;
  private final BatchConsumer out;
  private final Batch batch;

  /// For each of the kind's columns, its vector if it is wanted.
  private final @Nullable Vector[] vectors;

  private final Map<String, byte[]> words = new HashMap<>();
  private long ordinal;

  ChangeWriter(ChangeScan scan, QueryContext context, BatchConsumer out) {
    this.scan = scan;
    this.context = context;
    this.out = out;
    this.batch = Batch.allocate(scan.types(), context.types(), context.allocator());
    this.vectors = new Vector[scan.kind().fields().size()];
    for (int i = 0; i < batch.width(); i++) {
      vectors[scan.columns().get(i)] = batch.column(i);
    }
  }

  /// Returns whether more rows are wanted, as the other methods do.
  boolean add(Committed transaction, TableEffect effect) {
    Names names = effect.table().cached(Names.class, ChangeWriter::namesOf);
    Ddl ddl = effect.ddl();
    set(3, names.schema);
    set(4, names.table);
    set(5, effect.inserted());
    set(6, effect.updated());
    set(7, effect.deleted());
    set(8, ddl == null ? null : word(ddl.name()));
    return finishRow(transaction);
  }

  private static Names namesOf(TableVersion table) {
    TextEncoding encoding = table.catalog().types().encoding();
    return new Names(encoding.encode(table.name().schema()), encoding.encode(table.name().name()));
  }

  boolean add(Committed transaction, RowChange change) {
    set(3, word(change.verb()));
    set(4, vectors[4] == null ? null : json(change.table(), change.before()));
    set(5, vectors[5] == null ? null : json(change.table(), change.after()));
    return finishRow(transaction) && (!RowWriter.isHeavy(batch) || flush());
  }

  private byte @Nullable [] json(TableVersion table, @Nullable RowImage row) {
    return row == null
        ? null
        : table
            .cached(RowJson.class, _ -> new RowJson(table, scan.toJsonb(), context.session()))
            .write(row);
  }

  private byte[] word(String text) {
    return words.computeIfAbsent(text, _ -> text.getBytes(UTF_8));
  }

  private boolean finishRow(Committed transaction) {
    set(0, transaction.xid());
    set(1, transaction.time());
    set(2, transaction.position());
    set(vectors.length - 1, ++ordinal);
    batch.setSize(batch.size() + 1);
    return batch.size() < Batch.CAPACITY || flush();
  }

  private void set(int column, long value) {
    Vector vector = vectors[column];
    if (vector != null) {
      vector.setLong(batch.size(), value);
    }
  }

  private void set(int column, byte @Nullable [] value) {
    Vector vector = vectors[column];
    if (vector != null && value == null) {
      vector.setNull(batch.size());
    } else if (vector != null) {
      Views.set(vector.view(batch.size()), requireNonNull(value), vector.arena());
    }
  }

  boolean flush() {
    context.checkCancelled();
    boolean wanted = batch.size() == 0 || out.accept(batch);
    batch.reset();
    return wanted;
  }

  @Override
  public void close() {
    batch.close();
  }
}

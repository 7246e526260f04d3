package io.pagewise.pages.change;

import static java.util.Objects.requireNonNull;

import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.overlay.CommitJournal;
import io.pagewise.pages.overlay.ForwardReplay;
import io.pagewise.pages.overlay.Tally;
import io.pagewise.pages.redo.HeapRecord;
import io.pagewise.pages.redo.RowOperation;
import io.pagewise.pages.wal.Resource;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.types.error.DamagedPageException;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.memory.Bytes;
import io.pagewise.types.varlena.Compression;
import io.pagewise.types.varlena.Varlena;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A transaction all of whose records are in the index.
final class LoggedTransaction extends Committed {
  private final @Nullable SchemaChanges schema;

  /// One effect's place in one file's records, or with no cursor, a TRUNCATE.
  private static final class Head {
    final TableEffect effect;
    final TableEffect.@Nullable Writes writes;
    final ForwardReplay.@Nullable Cursor cursor;
    @Nullable WalRecord record;
    long position;

    Head(
        TableEffect effect,
        TableEffect.@Nullable Writes writes,
        ForwardReplay.@Nullable Cursor cursor,
        long position) {
      this.effect = effect;
      this.writes = writes;
      this.cursor = cursor;
      this.position = position;
    }
  }

  private static final Comparator<Head> IN_LOG_ORDER =
      Comparator.comparingLong(head -> head.position);

  /// @param changesCatalogs whether it changed those of this database
  LoggedTransaction(RangeDecoder decoder, CommitJournal.Entry entry, boolean changesCatalogs) {
    super(decoder, entry);
    if (changesCatalogs) {
      schema = new SchemaChanges(this);
      schema.effects().stream()
          .filter(effect -> !effect.isEmpty() && effect.passes(decoder.filter))
          .forEach(effects::add);
      return;
    }
    schema = null;
    for (Tally tally : entry.tallies()) {
      TableVersion table = decoder.wantedTable(tally, this);
      if (table != null && tally.inserted() + tally.updated() + tally.deleted() > 0) {
        var effect = new TableEffect(table, table);
        effect.count(tally);
        effect.add(new TableEffect.Writes(tally, 0, false));
        effects.add(effect);
      }
    }
  }

  @Override
  public boolean readRows(Predicate<RowChange> sink) {
    var heads = new PriorityQueue<>(2, IN_LOG_ORDER);
    for (TableEffect effect : effects) {
      if (effect.ddl() != null) {
        effect.truncations.forEach(position -> heads.add(new Head(effect, null, null, position)));
      }
      for (TableEffect.Writes writes : effect.writes) {
        advance(
            new Head(effect, writes, decoder.replay().records(writes.tally(), writes.from()), 0),
            heads);
      }
    }
    for (Head head = heads.poll(); head != null; head = heads.poll()) {
      try {
        if (!emit(head, sink)) {
          return false;
        }
      } catch (DamagedPageException e) {
        throw undecodable(SqlState.DATA_CORRUPTED, head.position, e.cause());
      }
      advance(head, heads);
    }
    return true;
  }

  private void advance(Head head, PriorityQueue<Head> heads) {
    head.record = head.cursor == null ? null : nextOwn(head.cursor);
    if (head.record != null) {
      head.position = head.record.start();
      heads.add(head);
    }
  }

  /// The next of a file's records that this transaction wrote.
  @Nullable WalRecord nextOwn(ForwardReplay.Cursor cursor) {
    try {
      WalRecord record = cursor.next();
      for (int passed = 0; record != null && !wrote(record); record = cursor.next()) {
        Stoppable.checkAfter(passed++ & 0xFFF);
      }
      return record;
    } catch (DamagedPageException e) {
      throw undecodable(SqlState.DATA_CORRUPTED, position(), e.cause());
    }
  }

  /// What a record of a file does to its table, if anything.
  static @Nullable RowOperation operation(WalRecord record, TableEffect.Writes writes) {
    if (HeapRecord.matches(record)) {
      return new HeapRecord(record).rowOperation();
    }
    return writes.isNew() && record.resource() == Resource.STORAGE ? RowOperation.TRUNCATE : null;
  }

  private boolean emit(Head head, Predicate<RowChange> sink) {
    WalRecord record = head.record;
    RowOperation operation =
        record == null ? RowOperation.TRUNCATE : operation(record, requireNonNull(head.writes));
    if (operation == null) {
      return true;
    }
    if (record == null || operation == RowOperation.TRUNCATE) {
      return sink.test(new RowChange(operation, head.effect.table(), null, null));
    }
    TableVersion table =
        schema == null ? head.effect.table() : schema.tableAt(record.start(), head.effect.table());
    var heap = new HeapRecord(record);
    for (int row = 0; row < heap.rowCount(); row++) {
      RowImage before =
          operation == RowOperation.INSERT
              ? null
              : image(head, table, heap.oldBlock(), heap.oldItem());
      RowImage after =
          operation == RowOperation.DELETE
              ? null
              : image(head, table, heap.newBlock(), heap.newItem(row));
      if (!sink.test(new RowChange(operation, table, before, after))) {
        return false;
      }
    }
    return true;
  }

  private RowImage image(Head head, TableVersion table, long block, int item) {
    long position = head.position;
    return new RowImage(
        table,
        requireNonNull(head.writes).tally().file(),
        block << 16 | item,
        requireNonNull(head.cursor).tuple(block, item),
        (tuple, at, _) -> expand(table, position, tuple, at, block));
  }

  private byte[] expand(TableVersion table, long position, byte[] tuple, int at, long block) {
    int oid = table.relation().oid();
    if (!Varlena.isExternal(Bytes.u8(tuple, at))) {
      int header = Varlena.headerSize(tuple[at]);
      return Compression.expandValue(tuple, at + header, Varlena.storedSize(tuple, at) - header);
    }
    try {
      return decoder.catalogAhead(position()).heap(oid).detoast(tuple, at, block);
    } catch (PagewiseException _) {
      // By then the value had been pruned, or the table rewritten or dropped.
    }
    Catalog exact = schema == null ? decoder.catalogBefore(position()) : schema.catalogAt(position);
    try {
      return exact.heap(oid).detoast(tuple, at, block);
    } catch (PagewiseException e) {
      throw undecodable(e.state(), position, e.message());
    }
  }
}

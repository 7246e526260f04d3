package io.pagewise.pages.change;

import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.pages.heap.HeapFile;
import io.pagewise.pages.heap.TransactionWrites;
import io.pagewise.pages.overlay.CommitJournal;
import io.pagewise.pages.redo.RowOperation;
import io.pagewise.types.error.DamagedPageException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ClassRow;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A transaction that was already open when the backup began. The index lacks its first records, so
/// its changes are read from the row versions that the tables hold at its commit.
final class EarlyTransaction extends Committed {
  EarlyTransaction(RangeDecoder decoder, CommitJournal.Entry entry) {
    super(decoder, entry);
    Catalog after = decoder.catalogAt(entry.position());
    Catalog before = decoder.catalogBefore(entry.position());
    Set<Integer> redefined = decoder.redefinedRelations(entry);
    Set<Integer> tables = new LinkedHashSet<>(redefined);
    ClassRow.all(after.system()).stream()
        .filter(TableVersion::isReported)
        .forEach(row -> tables.add(row.oid()));
    for (int oid : tables) {
      TableEffect effect =
          redefined.contains(oid)
              ? SchemaChanges.compare(before, after, oid)
              : unaltered(new TableVersion(after, oid));
      if (effect != null && effect.passes(decoder.filter)) {
        requireSameFile(effect);
        visit(
            effect,
            (old, made) -> {
              effect.count(operation(old, made), 1);
              return true;
            });
        if (!effect.isEmpty()) {
          effects.add(effect);
        }
      }
    }
  }

  private static TableEffect unaltered(TableVersion table) {
    return new TableEffect(table, table);
  }

  private void requireSameFile(TableEffect effect) {
    TableVersion before = effect.before();
    if (before != null
        && before.relation().row().fileNumber() != effect.table().relation().row().fileNumber()) {
      throw undecodable(
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
          position(),
          "the transaction began before the backup, and truncated or rewrote table "
              + before.name());
    }
  }

  private static RowOperation operation(long old, long made) {
    if (old == TransactionWrites.NONE) {
      return RowOperation.INSERT;
    }
    return made == TransactionWrites.NONE ? RowOperation.DELETE : RowOperation.UPDATE;
  }

  private boolean visit(TableEffect effect, TransactionWrites.Visitor visitor) {
    Relation relation = effect.table().relation();
    try {
      return !relation.hasStorage()
          || !relation.row().isPermanent()
          || writes(effect).visit(visitor);
    } catch (DamagedPageException e) {
      throw undecodable(SqlState.DATA_CORRUPTED, position(), e.cause());
    }
  }

  private TransactionWrites writes(TableEffect effect) {
    return new TransactionWrites(heap(effect.table()), xids(), effect.before() == null);
  }

  private static HeapFile heap(TableVersion table) {
    return table.catalog().heap(table.relation().oid());
  }

  @Override
  public boolean readRows(Predicate<RowChange> sink) {
    for (TableEffect effect : effects) {
      if (!visit(
          effect,
          (old, made) ->
              sink.test(
                  new RowChange(
                      operation(old, made),
                      effect.table(),
                      image(effect, old),
                      image(effect, made))))) {
        return false;
      }
    }
    return true;
  }

  private @Nullable RowImage image(TableEffect effect, long tid) {
    TableVersion table = effect.table();
    return tid == TransactionWrites.NONE
        ? null
        : new RowImage(
            table,
            table.catalog().location(table.relation().oid()),
            tid,
            writes(effect).tuple(tid),
            heap(table)::detoast);
  }
}

package io.pagewise.pages.change;

import static java.util.Objects.requireNonNull;

import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.overlay.ForwardReplay;
import io.pagewise.pages.overlay.Tally;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.pages.redo.HeapRecord;
import io.pagewise.pages.redo.RowOperation;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.types.error.DamagedPageException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ClassRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// The effects of a transaction that changed catalogs.
///
/// At `wal_level = replica` no record says TRUNCATE, and a rewrite looks like many inserts. Its
/// changes to `pg_class` tell them apart: a rewrite fills the file of a table made for the purpose
/// and then swaps, while TRUNCATE gives the table a new file at once.
final class SchemaChanges {
  private static final int PG_CLASS = 1259;

  /// `pg_class`, `pg_attribute` and `pg_enum`, which decide how a row reads.
  private static final List<Integer> DEFINING = List.of(PG_CLASS, 1249, 3501);

  /// @param table 0 if the file is of nothing that is reported
  /// @param from the position from which it is that table's
  private record Owner(int table, long from) {}

  private final LoggedTransaction transaction;
  private final RangeDecoder decoder;
  private final Catalog before;
  private final Catalog after;
  private final Map<RelationFile, Owner> newFiles = new HashMap<>();
  private final Set<RelationFile> rewriteTargets = new HashSet<>();
  private final Map<Integer, List<Long>> truncations = new HashMap<>();
  private final Map<Integer, TableEffect> effects = new LinkedHashMap<>();

  /// The positions of its changes to the defining catalogs, and what holds up to the next of them.
  private long @Nullable [] boundaries;

  private int stretch = -1;
  private @Nullable Catalog inside;
  private final Map<Integer, TableVersion> versions = new HashMap<>();

  SchemaChanges(LoggedTransaction transaction) {
    this.transaction = transaction;
    this.decoder = transaction.decoder;
    this.before = decoder.catalogBefore(transaction.position());
    this.after = decoder.catalogAt(transaction.position());
  }

  Collection<TableEffect> effects() {
    List<Tally> tallies =
        transaction.entry.tallies().stream()
            .filter(tally -> tally.file().database() == before.database().oid())
            .toList();
    readClassChanges(tallies);
    for (int oid : decoder.redefinedRelations(transaction.entry)) {
      TableEffect effect = compare(before, after, oid);
      if (effect != null) {
        effects.put(oid, effect);
      }
    }
    tallies.forEach(this::addWrites);
    truncations.forEach(
        (oid, positions) -> {
          TableEffect effect = effects.get(oid);
          if (effect != null) {
            effect.note(Ddl.TRUNCATE);
            effect.truncations = positions;
          }
        });
    return effects.values();
  }

  /// What a table's definitions on both sides of a commit show. Null if it is on neither.
  static @Nullable TableEffect compare(Catalog before, Catalog after, int oid) {
    TableVersion old = TableVersion.find(before, oid);
    TableVersion now = TableVersion.find(after, oid);
    if (old == null && now == null) {
      return null;
    }
    var effect = new TableEffect(now != null ? now : requireNonNull(old), old);
    if (old == null || now == null) {
      effect.note(old == null ? Ddl.CREATE : Ddl.DROP);
    } else if (!old.definition().equals(now.definition())) {
      effect.note(Ddl.ALTER);
    }
    return effect;
  }

  private List<Tally> talliesOf(List<Integer> catalogs) {
    List<RelationFile> files = catalogs.stream().map(before::location).toList();
    return transaction.entry.tallies().stream()
        .filter(tally -> files.contains(tally.file()))
        .toList();
  }

  /// Catalogs are locked only briefly, so `pg_class` itself may have moved to another file on the
  /// way. Reading the usual one first spares a search for the owners of the new files.
  private void readClassChanges(List<Tally> tallies) {
    List<Tally> usual = talliesOf(List.of(PG_CLASS));
    usual.forEach(this::readClassChanges);
    List<Tally> all =
        tallies.stream()
            .filter(
                tally ->
                    usual.contains(tally)
                        || (!newFiles.containsKey(tally.file()) && oldOwner(tally) == PG_CLASS))
            .sorted(Comparator.comparingLong(Tally::first))
            .toList();
    if (all.size() > usual.size()) {
      newFiles.clear();
      truncations.clear();
      all.forEach(this::readClassChanges);
    }
  }

  private void readClassChanges(Tally tally) {
    ForwardReplay.Cursor cursor = decoder.replay().records(tally, 0);
    for (WalRecord record; (record = transaction.nextOwn(cursor)) != null; ) {
      HeapRecord heap = HeapRecord.matches(record) ? new HeapRecord(record) : null;
      RowOperation operation = heap == null ? null : heap.rowOperation();
      if (heap == null || (operation != RowOperation.INSERT && operation != RowOperation.UPDATE)) {
        continue;
      }
      try {
        for (int row = 0; row < heap.rowCount(); row++) {
          noteFile(
              operation == RowOperation.INSERT
                  ? null
                  : before.classRow(cursor.tuple(heap.oldBlock(), heap.oldItem())),
              before.classRow(cursor.tuple(heap.newBlock(), heap.newItem(row))),
              record.start());
        }
      } catch (DamagedPageException e) {
        throw transaction.undecodable(SqlState.DATA_CORRUPTED, record.start(), e.cause());
      }
    }
  }

  private void noteFile(@Nullable ClassRow old, ClassRow row, long position) {
    if (row.fileNumber() == 0
        || (old != null
            && old.fileNumber() == row.fileNumber()
            && old.tablespace() == row.tablespace())) {
      return;
    }
    RelationFile file = before.location(row);
    if (TableVersion.isReported(row)) {
      boolean rewritten = rewriteTargets.contains(file);
      newFiles.put(file, new Owner(row.oid(), rewritten ? position : 0));
      if (old != null && !rewritten && old.tablespace() == row.tablespace()) {
        truncations.computeIfAbsent(row.oid(), _ -> new ArrayList<>()).add(position);
      }
    } else if (old == null || !row.isRewriteTarget()) {
      // The other case is the swap, which hands the table's old file to the one about to go.
      newFiles.put(file, new Owner(0, 0));
      if (row.isRewriteTarget()) {
        rewriteTargets.add(file);
      }
    }
  }

  private void addWrites(Tally tally) {
    Owner owner = newFiles.get(tally.file());
    boolean isNew = owner != null;
    int oid = owner != null ? owner.table : oldOwner(tally);
    long from = owner != null ? owner.from : 0;
    if (oid == 0
        || (!isNew && !effects.containsKey(oid) && TableVersion.find(before, oid) == null)) {
      return;
    }
    TableEffect effect =
        effects.computeIfAbsent(
            oid, _ -> isNew ? fleeting(oid, tally) : compare(before, after, oid));
    var writes = new TableEffect.Writes(tally, from, isNew);
    if (from > tally.first()) {
      // VACUUM FULL and CLUSTER log whole pages, so only ALTER TABLE leaves row records here.
      effect.note(Ddl.ALTER);
      effect.rewritten = true;
      countRecords(effect, writes);
    } else {
      effect.count(tally);
      if (isNew && tally.truncations() > 0) {
        effect.note(Ddl.TRUNCATE);
      }
    }
    effect.add(writes);
  }

  private int oldOwner(Tally tally) {
    int oid = decoder.relationOf(tally.file(), before);
    oid = oid != 0 ? oid : decoder.relationOf(tally.file(), catalogAt(tally.first()));
    oid = oid != 0 ? oid : decoder.relationOf(tally.file(), after);
    if (oid == 0) {
      throw transaction.undecodable(
          SqlState.DATA_CORRUPTED, tally.first(), "no table has its file");
    }
    return oid;
  }

  /// A table that it made and dropped again.
  private TableEffect fleeting(int oid, Tally tally) {
    var effect = new TableEffect(new TableVersion(catalogAt(tally.last()), oid), null);
    effect.note(Ddl.DROP);
    return effect;
  }

  private void countRecords(TableEffect effect, TableEffect.Writes writes) {
    ForwardReplay.Cursor cursor = decoder.replay().records(writes.tally(), writes.from());
    for (WalRecord record; (record = transaction.nextOwn(cursor)) != null; ) {
      RowOperation operation = LoggedTransaction.operation(record, writes);
      if (operation != null) {
        effect.count(operation, HeapRecord.matches(record) ? new HeapRecord(record).rowCount() : 1);
      }
    }
  }

  /// The catalogs as the transaction saw them when it wrote a record.
  Catalog catalogAt(long position) {
    long earliest = decoder.range.earliest();
    if (position < earliest && stretchOf(position) != stretchOf(earliest + 1)) {
      throw transaction.undecodable(
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
          position,
          "the transaction changed its tables' definitions while the backup was being taken");
    }
    return decoder
        .range
        .at(Math.max(position, earliest))
        .catalogInside(before.database(), transaction.xids());
  }

  /// A table's definition when the transaction wrote a record.
  TableVersion tableAt(long position, TableVersion table) {
    if (stretch != stretchOf(position)) {
      stretch = stretchOf(position);
      inside = catalogAt(position);
      versions.clear();
    }
    return versions.computeIfAbsent(
        table.relation().oid(), oid -> new TableVersion(requireNonNull(inside), oid));
  }

  /// How many changes to the defining catalogs precede a position.
  private int stretchOf(long position) {
    if (boundaries == null) {
      LongStream.Builder positions = LongStream.builder();
      for (Tally tally : talliesOf(DEFINING)) {
        ForwardReplay.Cursor cursor = decoder.replay().records(tally, 0);
        for (WalRecord record; (record = transaction.nextOwn(cursor)) != null; ) {
          positions.add(record.start());
        }
      }
      boundaries = positions.build().sorted().toArray();
    }
    int found = Arrays.binarySearch(boundaries, position);
    return found < 0 ? -found - 1 : found;
  }
}

package io.pagewise.pages.change;

import io.pagewise.pages.LogRange;
import io.pagewise.pages.Snapshot;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Database;
import io.pagewise.pages.overlay.CommitJournal;
import io.pagewise.pages.overlay.ForwardReplay;
import io.pagewise.pages.overlay.Tally;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.pages.wal.TransactionEnd;
import io.pagewise.types.error.DamagedPageException;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.system.ClassRow;
import io.pagewise.types.system.OidRanges;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Turns the commits of one [LogRange] into one database's transactions. For one thread.
///
/// It keeps what it has learnt of tables until a commit says that the catalogs have changed.
final class RangeDecoder implements AutoCloseable {
  /// TOAST values are fetched from a snapshot this far ahead, which serves many commits.
  private static final long LOOK_AHEAD = 16 << 20;

  final LogRange range;
  final TableFilter filter;
  private final Database database;
  private final CommitJournal.Reader commits;
  private final ForwardReplay replay;

  /// The relation that each file was last seen with.
  private final Map<RelationFile, Integer> relations = new HashMap<>();

  /// By [Tally#fileId]. Null for a file that has not been looked up.
  private final List<@Nullable Optional<TableVersion>> wanted = new ArrayList<>();

  private @Nullable Catalog current;
  private @Nullable Snapshot ahead;
  private boolean stale;

  RangeDecoder(LogRange range, Database database, TableFilter filter) {
    this.range = range;
    this.database = database;
    this.filter = filter;
    this.commits = range.commits();
    this.replay = range.index().replayForward(range.end());
  }

  /// The next transaction that has an effect, or null.
  @Nullable Committed next() {
    for (int passed = 0; ; Stoppable.checkAfter(passed++ & 0xFFF)) {
      if (stale) {
        current = null;
        wanted.clear();
      }
      CommitJournal.Entry entry = commits.next();
      if (entry == null) {
        return null;
      }
      Committed next = decode(entry);
      if (next != null && !next.effects().isEmpty()) {
        return next;
      }
    }
  }

  private @Nullable Committed decode(CommitJournal.Entry entry) {
    boolean own = entry.changesCatalogs() && invalidates(entry, database.oid());
    stale = own || (entry.changesCatalogs() && invalidates(entry, 0));
    if (!range.index().journal().beganEarlier(entry.xid())) {
      return new LoggedTransaction(this, entry, own);
    }
    return range.before(entry.position()).databases().stream()
                .anyMatch(other -> other.oid() == database.oid() && other.valid())
            && range.at(entry.position()).databases().stream()
                .anyMatch(other -> other.oid() == database.oid())
        ? new EarlyTransaction(this, entry)
        : null;
  }

  private boolean invalidates(CommitJournal.Entry entry, int databaseOid) {
    return commitRecord(entry).invalidations().stream()
        .anyMatch(message -> message.database() == databaseOid);
  }

  /// The user's relations whose definitions a commit may have changed.
  Set<Integer> redefinedRelations(CommitJournal.Entry entry) {
    return commitRecord(entry).invalidations().stream()
        .filter(
            message ->
                message.database() == database.oid() && OidRanges.isUsers(message.relation()))
        .map(TransactionEnd.Invalidation::relation)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  TransactionEnd commitRecord(CommitJournal.Entry entry) {
    try {
      return TransactionEnd.read(replay.record(entry.position()));
    } catch (DamagedPageException e) {
      throw new PagewiseException(SqlState.DATA_CORRUPTED, e.cause())
          .withHint("Put that segment back in the archive as it was.");
    }
  }

  ForwardReplay replay() {
    return replay;
  }

  /// The table of a tally, if it passes the filter. Locks keep its definition the same from the
  /// first record to the commit.
  @Nullable TableVersion wantedTable(Tally tally, Committed transaction) {
    if (tally.file().database() != database.oid()) {
      return null;
    }
    int id = tally.fileId();
    Optional<TableVersion> known = id < wanted.size() ? wanted.get(id) : null;
    if (known == null) {
      current = current != null ? current : catalogAt(transaction.position());
      int oid = relationOf(tally.file(), current);
      if (oid == 0) {
        throw transaction.undecodable(
            SqlState.DATA_CORRUPTED, tally.first(), "no table has its file");
      }
      known = Optional.ofNullable(TableVersion.find(current, oid)).filter(filter::accepts);
      while (wanted.size() <= id) {
        wanted.add(null);
      }
      wanted.set(id, known);
    }
    return known.orElse(null);
  }

  /// The relation that has a file, or 0. A file is numbered as its relation until that is
  /// rewritten.
  int relationOf(RelationFile file, Catalog catalog) {
    int guess = relations.getOrDefault(file, file.number());
    if (ClassRow.find(catalog.system(), guess).filter(row -> has(catalog, row, file)).isPresent()) {
      return guess;
    }
    int found = 0;
    relations.clear();
    for (ClassRow row : ClassRow.all(catalog.system())) {
      if (row.kind().hasHeap() && !row.isTemporary()) {
        relations.put(catalog.location(row), row.oid());
        found = has(catalog, row, file) ? row.oid() : found;
      }
    }
    return found;
  }

  private static boolean has(Catalog catalog, ClassRow row, RelationFile file) {
    return row.kind().hasHeap() && !row.isTemporary() && catalog.location(row).equals(file);
  }

  Catalog catalogAt(long position) {
    return range.at(position).catalogOf(database);
  }

  Catalog catalogBefore(long position) {
    return range.before(position).catalogOf(database);
  }

  /// That of some point at or after a position.
  Catalog catalogAhead(long position) {
    if (ahead == null || ahead.position() < position) {
      ahead = range.at(Math.min(range.end(), position + LOOK_AHEAD));
    }
    return ahead.catalogOf(database);
  }

  @Override
  public void close() {
    replay.close();
  }
}

package io.pagewise.pages;

import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Database;
import io.pagewise.pages.catalog.SnapshotLink;
import io.pagewise.pages.control.ControlFile;
import io.pagewise.pages.heap.TransactionLog;
import io.pagewise.pages.page.PageSource;
import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.pages.recovery.Moment;
import io.pagewise.pages.recovery.Recovered;
import io.pagewise.pages.recovery.ReplayState;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.SystemTables;
import io.pagewise.types.value.Lsn;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/// A cluster at one consistent moment of its [History]. It never changes, and needs no closing: it
/// goes with its last user, and so does all that was loaded or planned for it. Safe for use by many
/// threads.
public final class Snapshot implements SnapshotLink {
  private final ReplayedBackup backup;
  private final ReplayState state;
  private final PageSource pages;
  private final boolean approximateCollations;
  private final TransactionLog log;
  private final List<Database> databases;
  private final ConcurrentMap<Integer, Catalog> catalogs = new ConcurrentHashMap<>();
  private volatile @Nullable SystemTables shared;

  Snapshot(ReplayedBackup backup, ReplayState state, PageSource pages) {
    this.backup = backup;
    this.state = state;
    this.pages = pages;
    this.approximateCollations = backup.history().approximateCollations();
    this.log = new TransactionLog(pages);
    this.databases = Database.readAll(pages, log);
  }

  public History history() {
    return backup.history();
  }

  ReplayedBackup backup() {
    return backup;
  }

  public Moment moment() {
    return state.moment();
  }

  /// The position after its last record.
  public long end() {
    return state.end();
  }

  /// Another point of the history, with `latest` for this one.
  public Snapshot at(HistoryPoint point) {
    return point instanceof HistoryPoint.Latest
            || point.equals(new HistoryPoint.Position(position()))
        ? this
        : history().at(point);
  }

  @Override
  public long historyId() {
    return backup.id();
  }

  @Override
  public long position() {
    return state.position();
  }

  /// Where replay stopped, unless the source needed none.
  public Optional<Recovered> recovered() {
    return backup.recovery().map(recovery -> recovery.locate(moment()));
  }

  public TransactionIds transactionIds() {
    return new TransactionIds(backup, state.horizon(), log);
  }

  /// See [ControlData]. They are those of the backup that replay started from.
  public Map<String, Object> controlData() {
    return backup.controlData();
  }

  public List<Database> databases() {
    return databases;
  }

  /// Every database, templates included.
  public List<String> databaseNames() {
    return databases.stream().filter(Database::valid).map(Database::name).toList();
  }

  /// Opens a database for queries. Raises 3D000 if there is none of that name.
  public Catalog catalog(String name) {
    for (Database database : databases) {
      if (!database.name().equals(name)) {
        continue;
      }
      if (!database.valid()) {
        throw new PagewiseException(
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                "cannot connect to invalid database \"" + name + "\"")
            .withHint("It was being dropped.");
      }
      if (database.charset().isEmpty()) {
        throw PagewiseException.unsupported("the encoding of database \"" + name + "\"")
            .withHint("Pagewise reads UTF8, SQL_ASCII, LATIN1 and WIN1252 databases.");
      }
      return catalog(database);
    }
    throw noDatabase(name);
  }

  @Override
  public Catalog catalogAt(long position, Database database) {
    return at(new HistoryPoint.Position(position)).catalogOf(database);
  }

  /// A database of another snapshot, as it is in this one. Raises 3D000 if it does not exist here.
  public Catalog catalogOf(Database elsewhere) {
    return catalog(sameAs(elsewhere).name());
  }

  /// The same, as a transaction sees it that has not committed yet.
  public Catalog catalogInside(Database elsewhere, Set<Integer> xids) {
    return new Catalog(
        this, pages, new TransactionLog(pages, xids), sameAs(elsewhere), approximateCollations);
  }

  private Database sameAs(Database elsewhere) {
    return databases.stream()
        .filter(same -> same.oid() == elsewhere.oid())
        .findFirst()
        .orElseThrow(
            () ->
                noDatabase(elsewhere.name())
                    .withHint("It was not there at " + moment() + ". Choose another point."));
  }

  private static PagewiseException noDatabase(String name) {
    return new PagewiseException(
        SqlState.INVALID_CATALOG_NAME, "database \"" + name + "\" does not exist");
  }

  /// Opens a database whatever its encoding, which is enough to read its pages.
  public Catalog catalog(Database database) {
    return catalogs.computeIfAbsent(
        database.oid(), _ -> new Catalog(this, pages, log, database, approximateCollations));
  }

  /// The catalogs that all databases share, such as `pg_authid`. Their layouts come from the first
  /// database that can be read. Their names belong to no encoding, and are read as UTF-8.
  public SystemTables sharedTables() {
    SystemTables known = shared;
    if (known == null) {
      known = openSharedTables();
      shared = known;
    }
    return known;
  }

  private SystemTables openSharedTables() {
    PagewiseException failure =
        new PagewiseException(SqlState.DATA_CORRUPTED, "pg_database lists no database");
    for (Database database : databases) {
      try {
        Database unicode = database.readAsUtf8();
        SystemTables system =
            (unicode.equals(database)
                    ? catalog(database)
                    : new Catalog(this, pages, log, unicode, approximateCollations))
                .system();
        system.database();
        return system;
      } catch (PagewiseException e) {
        failure = e;
      }
    }
    throw failure;
  }

  /// The same for two sources exactly when they hold the same cluster at the same moment.
  public String identity() {
    ControlFile control = backup.control();
    return Long.toUnsignedString(control.systemIdentifier())
        + " at "
        + Lsn.format(control.checkpointLsn())
        + recovered()
            .map(
                replay ->
                    ", replayed to "
                        + Lsn.format(replay.current().position())
                        + " on timeline "
                        + replay.timeline())
            .orElse("");
  }

  /// One line for the user: the version, the kind of source, and the moment that it stands at.
  public String describe() {
    return "PostgreSQL "
        + backup.control().version().major()
        + ", "
        + history().origin(backup).map(origin -> origin + ", ").orElse("")
        + recovered().map(Recovered::describe).orElseGet(() -> "shut down cleanly at " + moment());
  }
}

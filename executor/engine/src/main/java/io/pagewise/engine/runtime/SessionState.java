package io.pagewise.engine.runtime;

import io.pagewise.pages.Snapshot;
import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.system.SystemTables;
import java.util.List;
import java.util.Optional;

/// The connection that a statement runs for.
public interface SessionState {
  /// The OID of the current role.
  int role();

  /// Whether the login may read everything, whatever the stored privileges say.
  boolean readsEverything();

  /// A setting's value as SHOW prints it.
  Optional<String> setting(String name);

  /// The OIDs of the schemas that names are looked up in, with `pg_catalog` in its place.
  List<Integer> searchPath();

  /// The same by their names, which hold at every point in time.
  default List<String> schemaNames() {
    return List.of("pg_catalog");
  }

  /// The point that is served to its transaction.
  default Snapshot served() {
    throw PagewiseException.unsupported("reading other points from here");
  }

  /// Another point, which stays open for a while.
  default Snapshot visit(HistoryPoint point) {
    return served().at(point);
  }

  /// The catalogs of the served point, whose roles and grants count, if the session is at another.
  default Optional<SystemTables> authority() {
    return Optional.empty();
  }

  /// What runs the queries inside functions.
  default PlanRunner planRunner() {
    throw PagewiseException.unsupported("a query inside a function, from here,");
  }

  /// The settings that shape text forms, and the transaction's start.
  TypeSettings typeSettings();

  /// When the statement began, as a `timestamptz`.
  long statementStart();

  /// Sends the client a warning. Any thread may call it.
  void warn(PagewiseException warning);

  /// Throws if the statement has been cancelled, for work that comes before it runs.
  default void checkCancelled() {}

  /// Lets the session look after its client while its own thread is busy with a query, which it may
  /// then cancel. Any thread may call it, and it mostly returns at once.
  default void attend() {}
}

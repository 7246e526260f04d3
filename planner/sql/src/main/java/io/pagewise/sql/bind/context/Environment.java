package io.pagewise.sql.bind.context;

import io.pagewise.engine.plan.FunctionScope;
import io.pagewise.types.codec.Oids;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What changes inside a view or a SQL function.
///
/// @param role the current role, which calls functions
/// @param reader the role that reads tables
/// @param scope null while the role and search path are the session's
/// @param storedText whether names were written from OIDs, so that no schema or temporary table
///   hides them
public record Environment(
    List<Integer> searchPath,
    int role,
    int reader,
    @Nullable FunctionScope scope,
    @Nullable RoutineArguments arguments,
    boolean storedText) {
  public Environment readBy(int newReader) {
    return new Environment(searchPath, role, newReader, scope, null, false);
  }

  public Environment inStoredText() {
    return new Environment(List.of(Oids.PG_CATALOG), role, reader, scope, null, true);
  }

  /// For the body of a function that is called here.
  public Environment inBody(@Nullable FunctionScope inner, @Nullable RoutineArguments given) {
    return inner == null
        ? new Environment(searchPath, role, role, null, given, false)
        : new Environment(inner.searchPath(), inner.role(), inner.role(), inner, given, false);
  }
}

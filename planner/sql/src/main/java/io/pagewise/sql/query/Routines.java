package io.pagewise.sql.query;

import io.pagewise.engine.plan.Routine;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.FunctionRow;
import io.pagewise.types.system.SystemTables;

/// Reads rows of `pg_proc` as routines.
public final class Routines {
  private Routines() {}

  public static Routine get(SystemTables system, int oid) {
    return Routine.of(row(system, oid));
  }

  public static FunctionRow row(SystemTables system, int oid) {
    return FunctionRow.find(system, oid)
        .orElseThrow(
            () ->
                new PagewiseException(
                    SqlState.UNDEFINED_FUNCTION,
                    "function with OID " + Integer.toUnsignedString(oid) + " does not exist"));
  }
}

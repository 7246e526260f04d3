package io.pagewise.sql.syntax;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One SQL statement. Names of settings and options are in lower case.
public sealed interface Statement {
  /// SELECT, VALUES or TABLE.
  ///
  /// @param text its SQL, without the final semicolon
  record Select(QueryExpression query, String text) implements Statement {}

  /// @param statement a `Select`, `Execute`, `Declare` or `Write`
  record Explain(Statement statement, List<Option> options) implements Statement {}

  /// `COPY ... TO STDOUT`. The old option syntax is given in the terms of the new one.
  ///
  /// @param table the name of the table, for the form that has no query
  record CopyOut(Select query, List<Option> options, @Nullable List<String> table)
      implements Statement {}

  /// @param values none for a bare name, several for a list of columns, and `*` for a star
  record Option(String name, List<String> values, int position) {}

  /// Also `SET TIME ZONE` (`timezone`), `ROLE` (`role`), `SESSION AUTHORIZATION`
  /// (`session_authorization`), `NAMES` and `SCHEMA`.
  ///
  /// @param values without quotes; empty for DEFAULT
  record Set(String name, List<String> values, boolean local) implements Statement {}

  /// `SET TRANSACTION`, or with `session`, `SET SESSION CHARACTERISTICS AS TRANSACTION`.
  record SetTransaction(Map<String, String> modes, boolean session) implements Statement {}

  record SetSnapshot(String id) implements Statement {}

  /// @param name null for ALL
  record Reset(@Nullable String name) implements Statement {}

  /// @param name null for ALL
  record Show(@Nullable String name) implements Statement {}

  /// @param tag `BEGIN` or `START TRANSACTION`
  /// @param modes values of `transaction_isolation`, `transaction_read_only` and
  ///   `transaction_deferrable`
  record Begin(String tag, Map<String, String> modes) implements Statement {}

  record Commit(boolean chain) implements Statement {}

  record Rollback(boolean chain) implements Statement {}

  record Savepoint(String name) implements Statement {}

  record Release(String name) implements Statement {}

  record RollbackTo(String name) implements Statement {}

  /// @param target `ALL`, `PLANS`, `SEQUENCES` or `TEMP`
  record Discard(String target) implements Statement {}

  /// @param scroll null if neither SCROLL nor NO SCROLL was written
  record Declare(String name, boolean binary, @Nullable Boolean scroll, boolean hold, Select query)
      implements Statement {}

  /// FETCH, or with `move`, MOVE. ALL is a `count` of `Long.MAX_VALUE`; FIRST and LAST are ABSOLUTE
  /// 1 and -1.
  record Fetch(String cursor, Direction direction, long count, boolean move) implements Statement {}

  enum Direction {
    FORWARD,
    BACKWARD,
    ABSOLUTE,
    RELATIVE
  }

  /// @param cursor null for ALL
  record Close(@Nullable String cursor) implements Statement {}

  /// @param statement a `Select` or a `Write`
  record Prepare(String name, List<TypeName> parameterTypes, Statement statement, String text)
      implements Statement {}

  record Execute(String name, List<Expression> arguments) implements Statement {}

  /// @param name null for ALL
  record Deallocate(@Nullable String name) implements Statement {}

  /// A command with nothing to do where no one writes: LISTEN, UNLISTEN, SET CONSTRAINTS.
  record NoOperation(String tag) implements Statement {}

  /// `LOCK` in a mode that a reader may take. It needs a transaction block and the tables.
  record Lock(List<FromItem.Table> tables) implements Statement {}

  /// Runs a block of PL/pgSQL.
  record Do(String body) implements Statement {}

  /// Anything that would write. Only its first words are read, until it turns out to be about a
  /// temporary table.
  ///
  /// @param temporary whether it says that it makes a temporary table or view
  /// @param target the name of the table or view, or empty
  record Write(String commandName, boolean temporary, List<String> target, String text)
      implements Statement {
    public Write(String commandName) {
      this(commandName, false, List.of(), "");
    }

    public PagewiseException refusal() {
      return new PagewiseException(
              SqlState.READ_ONLY_SQL_TRANSACTION,
              "cannot execute " + commandName + " in a read-only transaction")
          .withHint("Pagewise only reads. Run this on a PostgreSQL server.");
    }
  }
}

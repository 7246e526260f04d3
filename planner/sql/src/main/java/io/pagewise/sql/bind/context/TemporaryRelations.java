package io.pagewise.sql.bind.context;

import io.pagewise.engine.plan.HeldScan;
import io.pagewise.sql.syntax.QueryExpression;
import java.util.List;
import java.util.Optional;

/// What a session also is if it can have tables and views of its own.
public interface TemporaryRelations {
  /// The name of the column that numbers a temporary table's rows. No written name can equal it.
  String ROW_NUMBER = "\0row";

  sealed interface Definition {}

  record Table(List<Notes.Field> columns, HeldScan.Rows rows) implements Definition {}

  record View(List<String> columns, QueryExpression query) implements Definition {}

  Optional<Definition> temporary(String name);
}

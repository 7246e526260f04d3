package io.pagewise.server.temporary;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.Batch;
import io.pagewise.server.format.Dialect;
import io.pagewise.sql.query.BoundQuery;
import io.pagewise.sql.syntax.QueryExpression;
import io.pagewise.sql.syntax.TypeName;
import io.pagewise.types.codec.TypeRef;
import java.util.List;
import java.util.function.Consumer;

/// What the statements about temporary tables need of their session.
public interface Workshop {
  TemporarySchema schema();

  void replace(TemporarySchema schema);

  /// Binds a query, and tells `reads` of each temporary table and view that it names.
  BoundQuery bind(QueryExpression query, List<Integer> parameterTypes, Consumer<String> reads);

  TypeRef resolve(TypeName type);

  /// Runs a query that has no parameters.
  void run(QueryExpression query, Consumer<Batch> out);

  /// Memory that outlives the statement.
  QueryContext newStorage();

  /// Raises 42501 unless the role may make temporary tables.
  void checkMayCreate();

  /// Whether a name means a table or view of the source.
  boolean isStored(List<String> name);

  Dialect dialect();

  void notice(String message);
}

package io.pagewise.server.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pagewise.server.temporary.Temporaries;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A parsed statement whose parameter types are known.
public final class Prepared {
  private final String text;
  private final @Nullable Statement statement;
  private final boolean fromSql;
  private final long created;
  private final Temporaries temporaries;
  private List<Integer> parameterTypes;
  private @Nullable CompiledQuery query;
  private SessionContext.@Nullable Scope boundIn;
  private volatile @Nullable List<Integer> resultTypes;

  /// @param statement null for an empty query string
  /// @param declaredTypes OIDs, with 0 for a type that is to be inferred
  Prepared(
      String text,
      @Nullable Statement statement,
      List<Integer> declaredTypes,
      boolean fromSql,
      Session owner) {
    SessionContext session = owner.context();
    temporaries = owner.temporaries();
    this.text = text;
    this.statement = statement;
    this.fromSql = fromSql;
    created = session.statementStart();
    parameterTypes = declaredTypes;
    if (select(statement) != null) {
      parameterTypes = query(session).bound().parameterTypes().stream().map(TypeRef::oid).toList();
    } else if (declaredTypes.contains(0)) {
      parameterTypes = declaredTypes.stream().map(oid -> oid == 0 ? Oids.TEXT : oid).toList();
    }
  }

  public List<Integer> parameterTypes() {
    return parameterTypes;
  }

  public boolean isEmpty() {
    return statement == null;
  }

  @Nullable Statement statement() {
    return statement;
  }

  String text() {
    return text;
  }

  boolean fromSql() {
    return fromSql;
  }

  long created() {
    return created;
  }

  /// The query inside the statement, bound again if the role, the settings or the point have
  /// changed.
  CompiledQuery query(SessionContext session) {
    if (query == null
        || statement instanceof Statement.Write
        || query.database() != session.database()
        || !session.scope().equals(boundIn)) {
      CompiledQuery fresh =
          session.database().compile(requireNonNull(select(statement)), parameterTypes, session);
      if (resultTypes != null && !resultTypes.equals(resultTypes(fresh))) {
        throw new PagewiseException(
            SqlState.FEATURE_NOT_SUPPORTED, "cached plan must not change result type");
      }
      query = fresh;
      resultTypes = resultTypes(fresh);
      boundIn = session.scope();
    }
    return query;
  }

  /// Lets go of the snapshot that it was bound in.
  void unbind() {
    query = null;
  }

  List<Integer> resultTypes() {
    return requireNonNullElse(resultTypes, List.of());
  }

  private static List<Integer> resultTypes(CompiledQuery query) {
    return query.columns().stream().map(column -> column.type().oid()).toList();
  }

  private Statement.@Nullable Select select(@Nullable Statement statement) {
    return switch (statement) {
      case Statement.Select select -> select;
      case Statement.Explain explain -> select(explain.statement());
      case Statement.CopyOut copy -> copy.query();
      case Statement.Write write ->
          temporaries
              .query(write, parameterTypes)
              .map(rows -> new Statement.Select(rows, ""))
              .orElse(null);
      case Statement.Declare declare -> declare.query();
      case null, default -> null;
    };
  }
}

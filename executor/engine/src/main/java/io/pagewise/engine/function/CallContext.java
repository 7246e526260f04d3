package io.pagewise.engine.function;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.FunctionScope;
import io.pagewise.engine.plan.Routine;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.ScopedSession;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.Types;
import io.pagewise.types.collation.Collation;
import io.pagewise.types.system.FunctionRow;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// One call site of a built-in: its types and collation, and the statement that it runs in.
public final class CallContext {
  private record Cached(Object key, Object value) {}

  private final List<TypeRef> argumentTypes;
  private final TypeRef resultType;
  private final int collation;
  private final boolean variadic;
  private final @Nullable Routine routine;
  private final QueryContext query;
  private final @Nullable SessionState scoped;

  /// Immutable, so threads that race on it at worst compute a value twice.
  private @Nullable Cached cached;

  public CallContext(
      List<TypeRef> argumentTypes, TypeRef resultType, int collation, QueryContext query) {
    this(argumentTypes, resultType, collation, false, null, query, null);
  }

  private CallContext(
      List<TypeRef> argumentTypes,
      TypeRef resultType,
      int collation,
      boolean variadic,
      @Nullable Routine routine,
      QueryContext query,
      @Nullable SessionState scoped) {
    this.argumentTypes = argumentTypes;
    this.resultType = resultType;
    this.collation = collation;
    this.variadic = variadic;
    this.routine = routine;
    this.query = query;
    this.scoped = scoped;
  }

  public static CallContext of(Expr.Call call, QueryContext query) {
    List<TypeRef> types = call.arguments().stream().map(Expr::type).toList();
    FunctionScope scope = call.routine().scope();
    SessionState scoped = scope == null ? null : new ScopedSession(query.session(), scope);
    return new CallContext(
        types, call.type(), call.collation(), call.variadic(), call.routine(), query, scoped);
  }

  /// The function that an expression calls here.
  public Routine routine() {
    return requireNonNull(routine);
  }

  /// The types of the arguments as they were written.
  public List<TypeRef> argumentTypes() {
    return argumentTypes;
  }

  /// The type of an argument, from 0. Elements of an array given with VARIADIC count as arguments.
  public TypeRef argumentType(int index) {
    if (variadic && index >= argumentTypes.size() - 1) {
      TypeRef array = argumentTypes.getLast();
      return new TypeRef(types().get(array.oid()).base().elementType(), -1, array.collation());
    }
    return argumentTypes.get(index);
  }

  public Codec argumentCodec(int index) {
    return codec(argumentType(index).oid());
  }

  public Codec codec(int type) {
    return types().get(type).codec();
  }

  public TypeRef resultType() {
    return resultType;
  }

  /// The OID of the collation that the call works under, or 0.
  public int collation() {
    return collation;
  }

  /// The rules of that collation. If the arguments' collations conflict, it raises 42P22.
  public Collation locale() {
    return types().collations().get(collation);
  }

  public Types types() {
    return query.types();
  }

  public Catalog catalog() {
    return query.catalog();
  }

  /// The session, with the role and search path that are in force at this call.
  public SessionState session() {
    return scoped == null ? query.session() : scoped;
  }

  public TypeSettings settings() {
    return session().typeSettings();
  }

  public QueryContext query() {
    return query;
  }

  /// Binds a compiled function that the catalogs name, such as that of a cast or a dictionary.
  public ScalarFunction function(int oid, TypeRef... arguments) {
    FunctionRow row = FunctionRow.get(catalog().system(), oid);
    return Descriptor.of(Routine.of(row))
        .bind(new CallContext(List.of(arguments), TypeRef.of(row.resultType()), 0, query));
  }

  public void checkCancelled() {
    query.checkCancelled();
  }

  /// Keeps what `compute` made of the latest key, such as a compiled pattern. A call site has one
  /// such slot, and threads share the value.
  @SuppressWarnings("unchecked")
  public <K, V> V cached(K key, Function<K, V> compute) {
    Cached entry = cached;
    if (entry == null || !entry.key.equals(key)) {
      entry = new Cached(key, compute.apply(key));
      cached = entry;
    }
    return (V) entry.value;
  }
}

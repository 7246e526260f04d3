package io.pagewise.engine.plan;

import io.pagewise.types.system.EntryPoint;
import io.pagewise.types.system.FunctionKind;
import io.pagewise.types.system.FunctionRow;
import org.jspecify.annotations.Nullable;

/// What a plan needs from a row of `pg_proc`. Its `Descriptor` tells what Pagewise makes of it.
///
/// @param name for messages alone
/// @param scope the role and search path that it runs under, unless those are the session's
public record Routine(
    int oid,
    String name,
    FunctionKind kind,
    EntryPoint entryPoint,
    boolean strict,
    boolean leakproof,
    Volatility volatility,
    boolean returnsSet,
    @Nullable FunctionScope scope) {

  /// The symbol that stands for a function whose body is run statement by statement.
  public static final String INTERPRETED = "sql_interpreted_call";

  public enum Volatility {
    IMMUTABLE,
    STABLE,
    VOLATILE
  }

  public static Routine of(FunctionRow row) {
    Volatility volatility =
        row.isImmutable()
            ? Volatility.IMMUTABLE
            : row.isStable() ? Volatility.STABLE : Volatility.VOLATILE;
    return new Routine(
        row.oid(),
        row.name(),
        row.kind(),
        row.entryPoint().orCodec(row.inputTypes(), row.resultType()),
        row.isStrict(),
        row.isLeakproof(),
        volatility,
        row.returnsSet(),
        null);
  }

  /// A built-in that is called without a row of `pg_proc`, as one that only syntax can name is.
  public static Routine unlisted(FunctionKind kind, String symbol, boolean strict) {
    return new Routine(
        0,
        symbol,
        kind,
        EntryPoint.inServer(symbol),
        strict,
        false,
        Volatility.STABLE,
        false,
        null);
  }

  public Routine returningSet() {
    return new Routine(oid, name, kind, entryPoint, strict, leakproof, volatility, true, scope);
  }

  public Routine interpreted() {
    return new Routine(
        oid,
        name,
        kind,
        EntryPoint.inServer(INTERPRETED),
        strict,
        leakproof,
        volatility,
        returnsSet,
        scope);
  }

  /// As it is called in a function's body. An immutable built-in does the same anywhere, and stays
  /// equal to its mentions in indexes.
  public Routine within(@Nullable FunctionScope body) {
    return body == null || (volatility == Volatility.IMMUTABLE && !equals(interpreted()))
        ? this
        : new Routine(oid, name, kind, entryPoint, strict, leakproof, volatility, returnsSet, body);
  }
}

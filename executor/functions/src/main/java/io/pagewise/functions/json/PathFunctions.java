package io.pagewise.functions.json;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.function.Intrinsic;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.jsonpath.JsonPath;
import io.pagewise.types.value.Jsonb;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The functions and operators that run a `jsonpath` on a `jsonb`.
public final class PathFunctions {
  private static final Jsonb NO_VARIABLES = Jsonb.JsonObject.of(Map.of());

  /// @param failed whether a swallowed error cut the values short
  private record Outcome(List<Jsonb> values, boolean failed) {}

  private PathFunctions() {}

  @Builtin({"jsonb_path_query", "jsonb_path_query_tz"})
  public static Iterator<Jsonb> query(
      CallContext context, Jsonb target, String path, Jsonb variables, boolean silent) {
    return run(context, target, path, variables, silent, false).values().iterator();
  }

  @Builtin({"jsonb_path_query_array", "jsonb_path_query_array_tz"})
  public static Jsonb queryArray(
      CallContext context, Jsonb target, String path, Jsonb variables, boolean silent) {
    return new Jsonb.JsonArray(run(context, target, path, variables, silent, false).values());
  }

  @Builtin({"jsonb_path_query_first", "jsonb_path_query_first_tz"})
  public static @Nullable Jsonb queryFirst(
      CallContext context, Jsonb target, String path, Jsonb variables, boolean silent) {
    return Steps.element(run(context, target, path, variables, silent, false).values(), 0);
  }

  @Builtin({"jsonb_path_exists", "jsonb_path_exists_tz"})
  public static @Nullable Boolean exists(
      CallContext context, Jsonb target, String path, Jsonb variables, boolean silent) {
    Outcome outcome = run(context, target, path, variables, silent, true);
    return outcome.failed() ? null : Boolean.valueOf(!outcome.values().isEmpty());
  }

  @Builtin("jsonb_path_exists_opr")
  public static @Nullable Boolean exists(CallContext context, Jsonb target, String path) {
    return exists(context, target, path, NO_VARIABLES, true);
  }

  @Builtin({"jsonb_path_match", "jsonb_path_match_tz"})
  public static @Nullable Boolean match(
      CallContext context, Jsonb target, String path, Jsonb variables, boolean silent) {
    List<Jsonb> values = run(context, target, path, variables, silent, false).values();
    if (values.size() == 1 && values.getFirst() instanceof Jsonb.JsonBoolean(boolean truth)) {
      return truth;
    }
    if (silent || values.equals(List.of(Jsonb.NULL))) {
      return null;
    }
    throw new PagewiseException(
        SqlState.SINGLETON_SQL_JSON_ITEM_REQUIRED, "single boolean result is expected");
  }

  @Builtin("jsonb_path_match_opr")
  public static @Nullable Boolean match(CallContext context, Jsonb target, String path) {
    return match(context, target, path, NO_VARIABLES, true);
  }

  @Intrinsic({"jsonb_path_exists", "jsonb_path_exists_opr"})
  public static void exists(CallWriter call) {
    onBytes(call, false);
  }

  @Intrinsic({"jsonb_path_match", "jsonb_path_match_opr"})
  public static void match(CallWriter call) {
    onBytes(call, true);
  }

  private static void onBytes(CallWriter call, boolean matches) {
    CallContext context = call.context();
    boolean plainOptions =
        context.argumentTypes().size() == 2
            || (call.constant(2) instanceof Jsonb.JsonObject && call.constant(3) != null);
    if (call.constant(1) instanceof String path
        && plainOptions
        && context.types().encoding().isUtf8()) {
      LaxPath.of(JsonPath.parse(path), matches, context.codec(Oids.JSONB), call.constants())
          .ifPresent(
              lax -> call.attempt(call.pass(LaxPath.class, lax) + ".run(" + call.take(0) + ")"));
    }
  }

  /// @param firstSuffices whether lax mode stops at the first value; strict mode looks on for
  ///   errors
  private static Outcome run(
      CallContext context,
      Jsonb target,
      String text,
      Jsonb variables,
      boolean silent,
      boolean firstSuffices) {
    if (!(variables instanceof Jsonb.JsonObject object)) {
      throw Arguments.invalid("\"vars\" argument is not an object");
    }
    CompiledPath path = CompiledPath.of(context, text);
    List<Jsonb> values = new ArrayList<>();
    try {
      new PathEvaluator(context, path, target, object)
          .run(value -> values.add(value) && !(firstSuffices && path.syntax().lax()));
      return new Outcome(values, false);
    } catch (PagewiseException e) {
      if (!silent || !PathEvaluator.isDataError(e)) {
        throw e;
      }
      return new Outcome(values, true);
    }
  }
}

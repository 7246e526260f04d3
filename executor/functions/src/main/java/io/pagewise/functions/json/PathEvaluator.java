package io.pagewise.functions.json;

import io.pagewise.engine.function.CallContext;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.jsonpath.PathItem;
import io.pagewise.types.value.Jsonb;
import io.pagewise.types.value.Jsonb.JsonArray;
import io.pagewise.types.value.Jsonb.JsonNumber;
import io.pagewise.types.value.Jsonb.JsonObject;
import io.pagewise.types.value.Jsonb.JsonString;
import io.pagewise.types.value.Numeric;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Runs one path on one document. Values flow depth first into a sink, which returns false to stop.
final class PathEvaluator {
  /// What `@` and `last` mean at some place in the path.
  private record Scope(Jsonb current, int last) {}

  private final CallContext context;
  private final CompiledPath path;
  private final Jsonb root;
  private final JsonObject variables;
  private final boolean lax;

  /// Whether a missing key or a wrong kind yields nothing: in lax mode, and after `.**`.
  private boolean lenient;

  PathEvaluator(CallContext context, CompiledPath path, Jsonb root, JsonObject variables) {
    this.context = context;
    this.path = path;
    this.root = root;
    this.variables = variables;
    this.lax = path.syntax().lax();
    this.lenient = lax;
  }

  /// Whether an error comes of the document, so that conditions and the silent mode swallow it.
  static boolean isDataError(PagewiseException error) {
    return error.code().startsWith("22") && error.state() != SqlState.INVALID_REGULAR_EXPRESSION;
  }

  void run(Predicate<Jsonb> sink) {
    emit(path.syntax().body(), new Scope(root, -1), sink);
  }

  private boolean emit(PathItem item, Scope scope, Predicate<Jsonb> sink) {
    return switch (item) {
      case PathItem.Context which ->
          sink.test(
              switch (which) {
                case ROOT -> root;
                case CURRENT -> scope.current();
                case LAST -> new JsonNumber(Numeric.of(scope.last()));
              });
      case PathItem.NamedVariable(String name) -> sink.test(variable(name));
      case PathItem.Literal(Jsonb value) -> sink.test(value);
      case PathItem.Signed(String sign, PathItem input) ->
          all(operands(input, scope), value -> sink.test(PathOperations.signed(sign, value)));
      case PathItem.Arithmetic(String operator, PathItem left, PathItem right) ->
          sink.test(
              PathOperations.arithmetic(operator, operands(left, scope), operands(right, scope)));
      case PathItem.Accessor accessor ->
          emit(
              accessor.input(),
              scope,
              value ->
                  unwraps(accessor)
                      ? all(
                          JsonbFunctions.asList(value),
                          element -> access(accessor, element, scope, sink))
                      : access(accessor, value, scope, sink));
      case PathItem.Test test -> {
        Boolean truth = test(test, scope);
        yield sink.test(truth == null ? Jsonb.NULL : new Jsonb.JsonBoolean(truth));
      }
    };
  }

  private Jsonb variable(String name) {
    Jsonb value = variables.get(name);
    if (value == null) {
      throw new PagewiseException(
          SqlState.UNDEFINED_OBJECT, "could not find jsonpath variable \"" + name + "\"");
    }
    return value;
  }

  /// Whether lax mode applies an accessor to an array's elements in place of the array.
  private boolean unwraps(PathItem.Accessor accessor) {
    return lax
        && switch (accessor) {
          case PathItem.Member _, PathItem.Filtered _ -> true;
          case PathItem.Elements _, PathItem.Descendants _ -> false;
          case PathItem.Method method ->
              !method.name().equals("type") && !method.name().equals("size");
        };
  }

  private boolean access(
      PathItem.Accessor accessor, Jsonb value, Scope scope, Predicate<Jsonb> sink) {
    context.checkCancelled();
    return switch (accessor) {
      case PathItem.Member member -> member(member.key(), value, sink);
      case PathItem.Elements elements -> elements(elements.spans(), value, scope, sink);
      case PathItem.Filtered filtered ->
          !Objects.equals(test(filtered.test(), new Scope(value, scope.last())), true)
              || sink.test(value);
      case PathItem.Method(_, String name, _)
          when name.equals("size") && !lax && !(value instanceof JsonArray) ->
          skip(
              SqlState.SQL_JSON_ARRAY_NOT_FOUND,
              "jsonpath item method .size() can only be applied to an array");
      case PathItem.Method method ->
          sink.test(PathOperations.method(context, method.name(), value));
      case PathItem.Descendants levels -> {
        boolean outer = lenient;
        lenient = true;
        try {
          yield descend(levels, value, 0, sink);
        } finally {
          lenient = outer;
        }
      }
    };
  }

  private boolean member(@Nullable String key, Jsonb value, Predicate<Jsonb> sink) {
    if (!(value instanceof JsonObject object)) {
      return key == null
          ? skip(
              SqlState.SQL_JSON_OBJECT_NOT_FOUND,
              "jsonpath wildcard member accessor can only be applied to an object")
          : skip(
              SqlState.SQL_JSON_MEMBER_NOT_FOUND,
              "jsonpath member accessor can only be applied to an object");
    }
    if (key == null) {
      return all(object.values(), sink);
    }
    Jsonb found = object.get(key);
    return found == null
        ? skip(
            SqlState.SQL_JSON_MEMBER_NOT_FOUND, "JSON object does not contain key \"" + key + "\"")
        : sink.test(found);
  }

  private boolean elements(
      List<PathItem.Span> spans, Jsonb value, Scope outer, Predicate<Jsonb> sink) {
    if (!lax && !(value instanceof JsonArray)) {
      return skip(
          SqlState.SQL_JSON_ARRAY_NOT_FOUND,
          "jsonpath %sarray accessor can only be applied to an array"
              .formatted(spans.isEmpty() ? "wildcard " : ""));
    }
    List<Jsonb> elements = JsonbFunctions.asList(value);
    if (spans.isEmpty()) {
      return all(elements, sink);
    }
    Scope scope = new Scope(outer.current(), elements.size() - 1);
    return all(
        spans,
        span -> {
          int from = PathOperations.subscript(collect(span.from(), scope));
          int to = span.to() == null ? from : PathOperations.subscript(collect(span.to(), scope));
          if (from < 0 || from > to || to > scope.last()) {
            skip(SqlState.INVALID_SQL_JSON_SUBSCRIPT, "jsonpath array subscript is out of bounds");
          }
          int start = Math.clamp(from, 0, elements.size());
          return all(elements.subList(start, Math.clamp(to + 1L, start, elements.size())), sink);
        });
  }

  private boolean descend(
      PathItem.Descendants levels, Jsonb value, int level, Predicate<Jsonb> sink) {
    boolean leaf = Jsonb.isScalar(value);
    boolean wanted =
        level >= levels.first() || (levels.first() == PathItem.DEEPEST && leaf && level > 0);
    if (wanted && !sink.test(value)) {
      return false;
    }
    return leaf
        || level >= levels.last()
        || all(
            value instanceof JsonObject object ? object.values() : JsonbFunctions.asList(value),
            child -> descend(levels, child, level + 1, sink));
  }

  private boolean skip(SqlState state, String message) {
    if (!lenient) {
      throw new PagewiseException(state, message);
    }
    return true;
  }

  private @Nullable Boolean test(PathItem.Test test, Scope scope) {
    try {
      return switch (test) {
        case PathItem.Connective connective -> connect(connective, scope);
        case PathItem.Negation negation -> {
          Boolean truth = test(negation.input(), scope);
          yield truth == null ? null : Boolean.valueOf(!truth);
        }
        case PathItem.IsUnknown unknown -> Boolean.valueOf(test(unknown.input(), scope) == null);
        case PathItem.Exists exists ->
            Boolean.valueOf(
                lax
                    ? !emit(exists.input(), scope, _ -> false)
                    : !collect(exists.input(), scope).isEmpty());
        case PathItem.LikeRegex like ->
            any(
                operands(like.input(), scope),
                value ->
                    value instanceof JsonString(String text)
                        ? Boolean.valueOf(
                            path.regex(like, context).occursIn(text, context::checkCancelled))
                        : null);
        case PathItem.Compare(String operator, PathItem left, PathItem right) -> {
          List<Jsonb> lefts = operands(left, scope);
          List<Jsonb> rights =
              operator.equals("starts with") ? collect(right, scope) : operands(right, scope);
          yield any(lefts, a -> any(rights, b -> PathOperations.compare(operator, a, b)));
        }
      };
    } catch (PagewiseException e) {
      if (!isDataError(e)) {
        throw e;
      }
      return null;
    }
  }

  private @Nullable Boolean connect(PathItem.Connective connective, Scope scope) {
    Boolean decisive = !connective.and();
    Boolean left = test(connective.left(), scope);
    if (decisive.equals(left)) {
      return decisive;
    }
    Boolean right = test(connective.right(), scope);
    return right == null || decisive.equals(right) ? right : left;
  }

  /// Whether some value passes. An unknown outweighs a pass in strict mode, and not in lax mode.
  private @Nullable Boolean any(List<Jsonb> values, Function<Jsonb, @Nullable Boolean> test) {
    context.checkCancelled();
    Boolean result = false;
    for (Jsonb value : values) {
      Boolean truth = test.apply(value);
      if (truth == null ? !lax : truth && lax) {
        return truth;
      }
      result = truth == null || truth ? truth : result;
    }
    return result;
  }

  private List<Jsonb> collect(PathItem item, Scope scope) {
    List<Jsonb> values = new ArrayList<>();
    emit(item, scope, values::add);
    return values;
  }

  private List<Jsonb> operands(PathItem item, Scope scope) {
    List<Jsonb> values = collect(item, scope);
    if (!lax) {
      return values;
    }
    List<Jsonb> unwrapped = new ArrayList<>();
    values.forEach(value -> unwrapped.addAll(JsonbFunctions.asList(value)));
    return unwrapped;
  }

  private static <T> boolean all(List<T> values, Predicate<T> sink) {
    for (T value : values) {
      if (!sink.test(value)) {
        return false;
      }
    }
    return true;
  }
}

package io.pagewise.extensions.ltree;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.extensions.Formula;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.collation.Collation;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.ArrayValue;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Tests paths, and arrays of them, against other paths and patterns.
public final class LabelSearches {
  private LabelSearches() {}

  /// The left side is a path or an array of them, and the right any of the three types, or an array
  /// of patterns.
  @Builtin({
    "ltree_isparent", "_ltree_isparent", "ltq_regex", "_ltq_regex",
    "lt_q_regex", "_lt_q_regex", "ltxtq_exec", "_ltxtq_exec"
  })
  public static boolean matches(CallContext call, Object paths, Object test) {
    return firstMatch(call, paths, test) != null;
  }

  @Builtin({
    "_ltree_r_risparent",
    "ltq_rregex",
    "_ltq_rregex",
    "lt_q_rregex",
    "_lt_q_rregex",
    "ltxtq_rexec",
    "_ltxtq_rexec"
  })
  public static boolean isMatched(CallContext call, Object test, Object paths) {
    return test instanceof Labels ancestor ? descends(paths, ancestor) : matches(call, paths, test);
  }

  @Builtin({"ltree_risparent", "_ltree_risparent"})
  public static boolean descends(Object paths, Labels ancestor) {
    return firstDescendant(paths, ancestor) != null;
  }

  @Builtin("_ltree_r_isparent")
  public static boolean hasAncestorIn(CallContext call, Labels path, ArrayValue ancestors) {
    return matches(call, ancestors, path);
  }

  @Builtin({"_ltree_extract_isparent", "_ltq_extract_regex", "_ltxtq_extract_exec"})
  public static @Nullable Labels firstMatch(CallContext call, Object paths, Object test) {
    Collation locale = call.types().collations().get(Oids.DEFAULT_COLLATION);
    Predicate<Labels> passes =
        switch (test) {
          case Labels descendant -> path -> isAncestor(path, descendant);
          case LabelFormula(Formula<LabelTest> formula) ->
              path ->
                  formula.holds(
                      word -> path.all().stream().anyMatch(label -> word.matches(label, locale)));
          default ->
              path -> elements(test, LabelPattern.class).anyMatch(one -> one.matches(path, locale));
        };
    return elements(paths, Labels.class).filter(passes).findFirst().orElse(null);
  }

  @Builtin("_ltree_extract_risparent")
  public static @Nullable Labels firstDescendant(Object paths, Labels ancestor) {
    return elements(paths, Labels.class)
        .filter(path -> isAncestor(ancestor, path))
        .findFirst()
        .orElse(null);
  }

  private static boolean isAncestor(Labels ancestor, Labels path) {
    return ancestor.size() <= path.size()
        && path.all().subList(0, ancestor.size()).equals(ancestor.all());
  }

  /// A single value, or those of an array.
  static <T> Stream<T> elements(Object value, Class<T> type) {
    if (!(value instanceof ArrayValue array)) {
      return Stream.of(type.cast(value));
    }
    if (array.dimensions().length > 1) {
      throw new PagewiseException(SqlState.ARRAY_SUBSCRIPT_ERROR, "array must be one-dimensional");
    }
    return Arguments.withoutNulls(array).map(type::cast);
  }
}

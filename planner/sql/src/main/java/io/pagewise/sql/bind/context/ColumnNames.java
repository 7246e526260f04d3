package io.pagewise.sql.bind.context;

import static java.util.Objects.requireNonNullElse;

import io.pagewise.sql.syntax.Expression;
import org.jspecify.annotations.Nullable;

/// The name that an output column gets when it has no alias.
public final class ColumnNames {
  public static final String UNNAMED = "?column?";

  private ColumnNames() {}

  public static String of(Expression expression, Notes notes) {
    String own = own(expression, notes);
    return own != null ? own : fallback(expression);
  }

  /// A name that survives a cast or an enclosing CASE.
  private static @Nullable String own(Expression expression, Notes notes) {
    return switch (expression) {
      case Expression.Name name -> name.parts().getLast();
      case Expression.Field field -> field.name();
      case Expression.Subscripts subscripts -> own(subscripts.input(), notes);
      case Expression.Cast cast -> own(cast.input(), notes);
      case Expression.Collate collate -> own(collate.input(), notes);
      case Expression.Case choice when choice.otherwise() != null -> own(choice.otherwise(), notes);
      case Expression.Call call -> call.name().getLast();
      case Expression.Json(var call, _) when !call.name().contains("is_json") ->
          call.name().getLast();
      case Expression.Xml xml when !xml.form().equals("is_document") -> xml.form();
      case Expression.ValueFunction value -> value.name();
      case Expression.NullIf _ -> "nullif";
      case Expression.Coalesce _ -> "coalesce";
      case Expression.Extreme extreme -> extreme.greatest() ? "greatest" : "least";
      case Expression.ArrayConstructor _ -> "array";
      case Expression.Row _ -> "row";
      case Expression.Grouping _ -> "grouping";
      case Expression.Subquery subquery ->
          switch (subquery.kind()) {
            case EXISTS -> "exists";
            case ARRAY -> "array";
            case SCALAR -> requireNonNullElse(notes.subqueryName(subquery), UNNAMED);
            case ANY, ALL -> null;
          };
      default -> null;
    };
  }

  private static String fallback(Expression expression) {
    return switch (expression) {
      case Expression.Cast cast -> cast.type().name().getLast();
      case Expression.Case _ -> "case";
      case Expression.Subscripts subscripts -> fallback(subscripts.input());
      case Expression.Collate collate -> fallback(collate.input());
      default -> UNNAMED;
    };
  }
}

package io.pagewise.sql.syntax;

import io.pagewise.engine.plan.Expr.SubqueryKind;
import io.pagewise.types.codec.TypeRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An expression as written. SQL's special forms of functions, LIKE and their kin are already plain
/// calls and operators. Positions count characters of the text from 1.
public sealed interface Expression {
  int position();

  /// @param text for BITS, the digits after a `b` or `x`
  record Literal(LiteralKind kind, String text, int position) implements Expression {}

  enum LiteralKind {
    NULL,
    BOOLEAN,
    NUMBER,
    STRING,
    BITS
  }

  record Parameter(int number, int position) implements Expression {}

  /// `a.b.c`, or with `star`, `a.b.*`.
  record Name(List<String> parts, boolean star, int position) implements Expression {}

  /// @param name null for `.*`
  record Field(Expression input, @Nullable String name, int position) implements Expression {}

  record Subscripts(Expression input, List<Index> indexes, int position) implements Expression {}

  /// An index that is no slice has only `upper`.
  record Index(@Nullable Expression lower, @Nullable Expression upper, boolean slice) {}

  /// @param left null for a prefix operator
  record Operation(List<String> operator, @Nullable Expression left, Expression right, int position)
      implements Expression {}

  record Quantified(
      List<String> operator, Expression left, Expression array, boolean all, int position)
      implements Expression {}

  record InList(Expression input, List<Expression> items, boolean negated, int position)
      implements Expression {}

  record Between(
      Expression input,
      Expression low,
      Expression high,
      boolean negated,
      boolean symmetric,
      int position)
      implements Expression {}

  record Distinct(Expression left, Expression right, boolean negated, int position)
      implements Expression {}

  record NullIf(Expression left, Expression right, int position) implements Expression {}

  /// A whole chain of ANDs, or of ORs.
  record Logical(boolean and, List<Expression> terms, int position) implements Expression {}

  record Not(Expression input, int position) implements Expression {}

  record NullTest(Expression input, boolean negated, int position) implements Expression {}

  /// @param value null for `IS UNKNOWN`
  record BooleanTest(Expression input, @Nullable Boolean value, boolean negated, int position)
      implements Expression {}

  record Cast(Expression input, TypeName type, int position) implements Expression {}

  record Collate(Expression input, List<String> collation, int position) implements Expression {}

  /// @param names the names of the last arguments, which were given as `name => value`
  record Call(
      List<String> name,
      List<Expression> arguments,
      List<String> names,
      boolean variadic,
      Aggregation aggregation,
      @Nullable WindowDefinition over,
      int position)
      implements Expression {

    public static Call of(List<String> name, List<Expression> arguments, int position) {
      return new Call(name, arguments, List.of(), false, Aggregation.NONE, null, position);
    }

    public static Call builtin(String name, int position, Expression... arguments) {
      return of(List.of("pg_catalog", name), List.of(arguments), position);
    }
  }

  /// The parts of a call that only an aggregate takes.
  record Aggregation(
      boolean star,
      boolean distinct,
      List<SortItem> order,
      boolean withinGroup,
      @Nullable Expression filter) {
    public static final Aggregation NONE = new Aggregation(false, false, List.of(), false, null);
  }

  record Case(
      @Nullable Expression subject,
      List<When> branches,
      @Nullable Expression otherwise,
      int position)
      implements Expression {}

  record When(Expression condition, Expression result, int position) {}

  record Coalesce(List<Expression> arguments, int position) implements Expression {}

  record Extreme(boolean greatest, List<Expression> arguments, int position)
      implements Expression {}

  record ArrayConstructor(List<Expression> elements, int position) implements Expression {}

  /// @param keyword whether it was written with ROW
  record Row(List<Expression> fields, boolean keyword, int position) implements Expression {}

  /// @param left for ANY and ALL, what `operator` compares with the rows
  record Subquery(
      SubqueryKind kind,
      @Nullable Expression left,
      List<String> operator,
      QueryExpression query,
      int position)
      implements Expression {

    public static Subquery of(SubqueryKind kind, QueryExpression query, int position) {
      return new Subquery(kind, null, List.of(), query, position);
    }
  }

  /// An SQL/JSON construct, as a call of its name. `IS JSON` is `is_json`, `FORMAT JSON` is
  /// `format_json`, and a plain column of JSON_TABLE is `json_table`.
  record Json(Call call, JsonClauses clauses) implements Expression {
    @Override
    public int position() {
      return call.position();
    }
  }

  /// An XML construct, by its name in lower case. The names inside are string literals.
  record Xml(String form, List<Expression> arguments, @Nullable TypeName type, int position)
      implements Expression {}

  /// A value for a column of a temporary table, converted as an assignment would.
  record Assigned(Expression input, String column, TypeRef type) implements Expression {
    @Override
    public int position() {
      return input.position();
    }
  }

  record Grouping(List<Expression> arguments, int position) implements Expression {}

  /// `current_date` and the other functions that need no parentheses.
  ///
  /// @param precision -1 where there is none
  record ValueFunction(String name, int precision, int position) implements Expression {}

  /// Where the expression's first character is, as opposed to its operator.
  default int start() {
    int start = position();
    for (Expression part = leftmostPart(this); part != null; part = leftmostPart(part)) {
      start = Math.min(start, part.position());
    }
    return start;
  }

  private static @Nullable Expression leftmostPart(Expression expression) {
    return switch (expression) {
      case Field field -> field.input();
      case Subscripts subscripts -> subscripts.input();
      case Operation operation -> operation.left();
      case Quantified quantified -> quantified.left();
      case InList list -> list.input();
      case Between between -> between.input();
      case Distinct distinct -> distinct.left();
      case Logical logical -> logical.terms().getFirst();
      case Not not -> not.input();
      case NullTest test -> test.input();
      case BooleanTest test -> test.input();
      case Cast cast -> cast.input();
      case Collate collate -> collate.input();
      case Subquery subquery -> subquery.left();
      case Call call when !call.arguments().isEmpty() -> call.arguments().getFirst();
      default -> null;
    };
  }
}

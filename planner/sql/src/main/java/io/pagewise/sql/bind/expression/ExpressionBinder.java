package io.pagewise.sql.bind.expression;

import io.pagewise.engine.plan.Expr;
import io.pagewise.sql.bind.context.Clause;
import io.pagewise.sql.bind.context.Diagnostics;
import io.pagewise.sql.bind.context.Faults;
import io.pagewise.sql.bind.context.Names;
import io.pagewise.sql.bind.context.Notes;
import io.pagewise.sql.bind.context.Parameters;
import io.pagewise.sql.bind.context.Place;
import io.pagewise.sql.bind.context.RoutineArguments;
import io.pagewise.sql.bind.value.BoundValues;
import io.pagewise.sql.bind.value.Coercion;
import io.pagewise.sql.bind.value.OperatorCalls;
import io.pagewise.sql.bind.value.RowValues;
import io.pagewise.sql.query.Resolver;
import io.pagewise.sql.resolve.Casts;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.Expression.Literal;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.CastContext;
import io.pagewise.types.value.Numeric;
import java.util.ArrayList;
import java.util.List;

/// Binds an expression by its kind, and holds the kinds that need little.
public final class ExpressionBinder {
  private static final TypeRef UNKNOWN = TypeRef.of(Oids.UNKNOWN);

  private final Types types;
  private final Casts casts;
  private final Place place;
  private final Notes notes;
  private final Parameters parameters;
  private final Diagnostics diagnostics;
  private final Names names;
  private final Coercion coercion;
  private final Resolver resolver;
  private final OperatorCalls operators;
  private final References references;
  private final AggregateBinder aggregates;
  private final CallBinder callBinder;
  private final JsonBinder json;
  private final XmlBinder xml;
  private final ComparisonBinder comparisons;
  private final Conditionals conditionals;
  private final ArrayBinder arrays;
  private final SubqueryBinder subqueries;

  public ExpressionBinder(
      Types types,
      Casts casts,
      Place place,
      Notes notes,
      Parameters parameters,
      Diagnostics diagnostics,
      Names names,
      Coercion coercion,
      Resolver resolver,
      OperatorCalls operators,
      References references,
      AggregateBinder aggregates,
      CallBinder callBinder,
      JsonBinder json,
      XmlBinder xml,
      ComparisonBinder comparisons,
      Conditionals conditionals,
      ArrayBinder arrays,
      SubqueryBinder subqueries) {
    this.types = types;
    this.casts = casts;
    this.place = place;
    this.notes = notes;
    this.parameters = parameters;
    this.diagnostics = diagnostics;
    this.names = names;
    this.coercion = coercion;
    this.resolver = resolver;
    this.operators = operators;
    this.references = references;
    this.aggregates = aggregates;
    this.callBinder = callBinder;
    this.json = json;
    this.xml = xml;
    this.comparisons = comparisons;
    this.conditionals = conditionals;
    this.arrays = arrays;
    this.subqueries = subqueries;
  }

  public Expr bind(Expression expression, Clause clause) {
    return place.in(clause, () -> bind(expression));
  }

  public Expr bind(Expression expression) {
    place.enter();
    Expr bound =
        switch (expression) {
          case Literal literal -> literal(literal);
          case Expression.Parameter parameter -> parameter(parameter);
          case Expression.Name name -> references.name(name);
          case Expression.Field field -> references.field(field);
          case Expression.Subscripts subscripts -> arrays.subscripts(subscripts);
          case Expression.Operation operation -> operation(operation);
          case Expression.Quantified quantified -> comparisons.quantified(quantified);
          case Expression.InList list -> comparisons.inList(list);
          case Expression.Between between -> bind(spelledOut(between));
          case Expression.Distinct distinct -> comparisons.distinct(distinct);
          case Expression.NullIf nullIf -> comparisons.nullIf(nullIf);
          case Expression.Logical logical -> logical(logical);
          case Expression.Not not -> new Expr.Not(truth(not.input(), "NOT"));
          case Expression.NullTest test -> nullTest(bind(test.input()), test.negated());
          case Expression.BooleanTest test -> booleanTest(test);
          case Expression.Cast cast -> cast(cast);
          case Expression.Collate collate -> collate(collate);
          case Expression.Call call -> callBinder.bind(call);
          case Expression.Case choice -> conditionals.choice(choice);
          case Expression.Coalesce coalesce -> conditionals.coalesce(coalesce);
          case Expression.Extreme extreme -> conditionals.extreme(extreme);
          case Expression.ArrayConstructor array -> arrays.constructor(array, null);
          case Expression.Row row -> RowValues.record(references.expand(row.fields()));
          case Expression.Subquery subquery -> subqueries.bind(subquery);
          case Expression.Json construct -> json.bind(construct);
          case Expression.Xml construct -> xml.bind(construct);
          case Expression.Assigned assigned -> assigned(assigned);
          case Expression.Grouping grouping -> aggregates.grouping(grouping);
          case Expression.ValueFunction value -> valueFunction(value);
        };
    place.leave();
    return notes.writtenAs(bound, expression);
  }

  private Expr literal(Literal literal) {
    String text = literal.text();
    return switch (literal.kind()) {
      case NULL -> BoundValues.untypedNull();
      case BOOLEAN -> new Expr.Constant(text.equals("true"), TypeRef.BOOL);
      case STRING -> new Expr.Constant(text, UNKNOWN);
      case NUMBER -> Faults.placed(literal.position(), () -> number(text));
      case BITS ->
          coercion.convert(notes.writtenAs(new Expr.Constant(text, UNKNOWN), literal), Oids.BIT);
    };
  }

  private static Expr number(String text) {
    if (text.chars().anyMatch(letter -> letter == '.' || letter == 'e' || letter == 'E')) {
      return new Expr.Constant(Numeric.parse(text), TypeRef.NUMERIC);
    }
    try {
      long value = Long.parseLong(text);
      return new Expr.Constant(value, value == (int) value ? TypeRef.INT4 : TypeRef.INT8);
    } catch (NumberFormatException _) {
      return new Expr.Constant(Numeric.parse(text), TypeRef.NUMERIC);
    }
  }

  /// Before version 16, `system_user` is a name like any other.
  private Expr valueFunction(Expression.ValueFunction value) {
    if (value.name().equals("default")) {
      throw Faults.at(
          value.position(), SqlState.SYNTAX_ERROR, "DEFAULT is not allowed in this context");
    }
    return value.name().equals("system_user") && types.majorVersion() < 16
        ? bind(new Expression.Name(List.of(value.name()), false, value.position()))
        : resolver.valueFunction(value.name(), value.precision());
  }

  private Expr parameter(Expression.Parameter parameter) {
    RoutineArguments arguments = place.environment().arguments();
    int number = parameter.number();
    if (arguments == null) {
      return parameters.use(number, parameter.position());
    }
    RoutineArguments.Argument found = arguments.numbered(number);
    if (found == null) {
      throw Parameters.missing(number, parameter.position());
    }
    return references.value(found);
  }

  private Expr operation(Expression.Operation operation) {
    List<String> name = operation.operator();
    int position = operation.position();
    if (operation.left() == null) {
      return operators.apply(name, List.of(bind(operation.right())), position);
    }
    boolean leftRow = operation.left() instanceof Expression.Row;
    Expr left = bind(operation.left());
    if (leftRow
        && operation.right() instanceof Expression.Subquery subquery
        && subquery.kind() == Expr.SubqueryKind.SCALAR) {
      return subqueries.compareWithRow(name, RowValues.fields(left), subquery, position);
    }
    Expr right = bind(operation.right());
    return leftRow && operation.right() instanceof Expression.Row
        ? operators.compareRows(name, RowValues.fields(left), RowValues.fields(right), position)
        : operators.apply(name, List.of(left, right), position);
  }

  private static Expression spelledOut(Expression.Between between) {
    Expression forward = range(between, between.low(), between.high());
    return between.symmetric()
        ? new Expression.Logical(
            between.negated(),
            List.of(forward, range(between, between.high(), between.low())),
            between.position())
        : forward;
  }

  private static Expression range(Expression.Between between, Expression low, Expression high) {
    boolean outside = between.negated();
    int position = between.position();
    return new Expression.Logical(
        !outside,
        List.of(
            new Expression.Operation(List.of(outside ? "<" : ">="), between.input(), low, position),
            new Expression.Operation(
                List.of(outside ? ">" : "<="), between.input(), high, position)),
        position);
  }

  private Expr logical(Expression.Logical logical) {
    var terms = new ArrayList<Expr>();
    for (Expression term : logical.terms()) {
      switch (truth(term, logical.and() ? "AND" : "OR")) {
        case Expr.And(var inner) when logical.and() -> terms.addAll(inner);
        case Expr.Or(var inner) when !logical.and() -> terms.addAll(inner);
        case Expr other -> terms.add(other);
      }
    }
    return logical.and() ? new Expr.And(terms) : new Expr.Or(terms);
  }

  private Expr truth(Expression expression, String construct) {
    return coercion.condition(bind(expression), construct);
  }

  private Expr nullTest(Expr input, boolean negated) {
    int type = input.type().oid();
    return new Expr.IsNull(input, negated, type == Oids.RECORD || casts.isComposite(type));
  }

  private Expr booleanTest(Expression.BooleanTest test) {
    Boolean value = test.value();
    String word = value == null ? "UNKNOWN" : value ? "TRUE" : "FALSE";
    Expr input = truth(test.input(), (test.negated() ? "IS NOT " : "IS ") + word);
    return value == null
        ? new Expr.IsNull(input, test.negated(), false)
        : new Expr.Is(input, value, test.negated());
  }

  private Expr cast(Expression.Cast cast) {
    TypeRef target = names.type(cast.type());
    PgType base = types.get(target.oid()).base();
    Expr input =
        cast.input() instanceof Expression.ArrayConstructor array && base.isArray()
            ? arrays.constructor(array, base)
            : bind(cast.input());
    return coercion.cast(input, target, CastContext.EXPLICIT, cast.position());
  }

  private Expr assigned(Expression.Assigned assigned) {
    Expr input = bind(assigned.input());
    Expr cast = coercion.tryCast(input, assigned.type(), CastContext.ASSIGNMENT);
    if (cast == null) {
      throw diagnostics
          .fault(
              input,
              SqlState.DATATYPE_MISMATCH,
              "column \"%s\" is of type %s but expression is of type %s"
                  .formatted(
                      assigned.column(),
                      diagnostics.typeName(assigned.type().oid()),
                      diagnostics.typeName(input)))
          .withHint("Cast the expression.");
    }
    return new Expr.Relabel(cast, assigned.type());
  }

  private Expr collate(Expression.Collate collate) {
    Expr input = bind(collate.input());
    int type = input.type().oid();
    if (type != Oids.UNKNOWN && types.get(type).collation() == 0) {
      throw Faults.at(
          collate.position(),
          SqlState.DATATYPE_MISMATCH,
          "collations are not supported by type " + diagnostics.typeName(type));
    }
    return coercion.collate(input, names.collation(collate.collation(), collate.position()));
  }
}

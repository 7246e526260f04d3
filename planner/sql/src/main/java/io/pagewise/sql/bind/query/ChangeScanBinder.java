package io.pagewise.sql.bind.query;

import io.pagewise.engine.change.Points;
import io.pagewise.engine.plan.ChangeScan;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Routine;
import io.pagewise.sql.bind.context.Access;
import io.pagewise.sql.bind.context.Clause;
import io.pagewise.sql.bind.context.ExpressionGrammar;
import io.pagewise.sql.bind.context.Faults;
import io.pagewise.sql.bind.context.Names;
import io.pagewise.sql.bind.context.RangeItem;
import io.pagewise.sql.bind.value.Coercion;
import io.pagewise.sql.query.From;
import io.pagewise.sql.query.Ids;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.FromItem;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.CastContext;
import io.pagewise.types.system.FunctionKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// `pagewise.transactions` and `pagewise.changes` in FROM.
public final class ChangeScanBinder {
  private final Ids ids;
  private final ExpressionGrammar expressions;
  private final Names names;
  private final Access access;
  private final Coercion coercion;
  private final DerivedItems derivedItems;

  public ChangeScanBinder(
      Ids ids,
      ExpressionGrammar expressions,
      Names names,
      Access access,
      Coercion coercion,
      DerivedItems derivedItems) {
    this.ids = ids;
    this.expressions = expressions;
    this.names = names;
    this.access = access;
    this.coercion = coercion;
    this.derivedItems = derivedItems;
  }

  /// Empty unless the item is a call of one of them.
  Optional<BoundItem> bind(FromItem.Functions item) {
    FromItem.TableFunction function = item.functions().getFirst();
    if (item.functions().size() > 1
        || !(function.call() instanceof Expression.Call call)
        || !names.isInOwnSchema(call.name())) {
      return Optional.empty();
    }
    ChangeScan.Kind kind =
        Arrays.stream(ChangeScan.Kind.values())
            .filter(each -> each.function().equals(call.name().getLast()))
            .findFirst()
            .orElseThrow(() -> noSuchFunction(call));
    if (!function.columns().isEmpty()) {
      throw Faults.at(
          call.position(),
          SqlState.SYNTAX_ERROR,
          "a column definition list is redundant for a function with OUT parameters");
    }
    access.past("call pagewise." + kind.function());
    List<ChangeScan.Field> fields =
        kind.fields().subList(0, kind.fields().size() - (item.ordinality() ? 0 : 1));
    List<TypeRef> types = fields.stream().map(ChangeScan.Field::type).toList();
    var scan =
        new ChangeScan(
            kind,
            arguments(call, kind.parameters()),
            List.of(),
            Routine.unlisted(FunctionKind.FUNCTION, "to_jsonb", true),
            access.bypassesRowSecurity());
    int id = ids.nextSource();
    List<RangeItem.Column> columns =
        RangeItem.columnsOf(id, fields.stream().map(ChangeScan.Field::name).toList(), types);
    FromItem.Alias alias = item.alias();
    RangeItem range =
        derivedItems.of(
            alias == null ? kind.function() : alias.name(),
            RangeItem.renamed(columns, alias, "table"),
            id,
            types);
    return Optional.of(BoundItem.of(new From.Changes(id, scan), range));
  }

  private List<Expr> arguments(Expression.Call call, List<String> parameters) {
    Expr omitted = new Expr.Constant(null, TypeRef.TEXT);
    List<Expr> arguments = new ArrayList<>(Collections.nCopies(parameters.size(), omitted));
    Set<String> given = new HashSet<>();
    int positional = call.arguments().size() - call.names().size();
    for (int i = 0; i < call.arguments().size(); i++) {
      int place = i < positional ? i : parameters.indexOf(call.names().get(i - positional));
      if (place < 0 || place >= parameters.size() || !given.add(parameters.get(place))) {
        throw noSuchFunction(call);
      }
      arguments.set(
          place, argument(call.arguments().get(i), !parameters.get(place).equals("table")));
    }
    if ((parameters.contains("table") && !given.contains("table"))
        || call.over() != null
        || !call.aggregation().equals(Expression.Aggregation.NONE)) {
      throw noSuchFunction(call);
    }
    return arguments;
  }

  private Expr argument(Expression written, boolean isPoint) {
    Expr value = expressions.bind(written, Clause.HISTORY);
    return isPoint && Points.isPointType(value.type().oid())
        ? value
        : coercion.cast(value, TypeRef.TEXT, CastContext.EXPLICIT, written.start());
  }

  private static PagewiseException noSuchFunction(Expression.Call call) {
    return Faults.at(
            call.position(),
            SqlState.UNDEFINED_FUNCTION,
            "there is no function " + String.join(".", call.name()) + " with these arguments")
        .withHint(
            "There are pagewise.transactions([since [, until]]) and pagewise.changes(table [, since [, until]]).");
  }
}

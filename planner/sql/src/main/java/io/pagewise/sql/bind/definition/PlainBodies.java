package io.pagewise.sql.bind.definition;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.sql.bind.context.QueryGrammar;
import io.pagewise.sql.bind.value.Calls;
import io.pagewise.sql.bind.value.Coercion;
import io.pagewise.sql.parse.Parser;
import io.pagewise.sql.query.Query;
import io.pagewise.sql.syntax.Instruction;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Finds the one expression that a PL/pgSQL body stands for, if it only chooses what to return.
public final class PlainBodies {
  private final QueryGrammar queries;
  private final Coercion coercion;

  public PlainBodies(QueryGrammar queries, Coercion coercion) {
    this.queries = queries;
    this.coercion = coercion;
  }

  /// Whether a query is one value that reads no table.
  public static boolean isExpression(Query body) {
    return body.equals(Query.of(List.of(), body.outputs()))
        && body.outputs().size() == 1
        && !Exprs.contains(
            body.outputs().getFirst().value(),
            expr -> expr instanceof Expr.Unplanned || Calls.returnsSet(expr));
  }

  Optional<Expr> result(Instruction.Block block, TypeRef type) {
    return block.declarations().isEmpty() && block.handlers().isEmpty()
        ? result(block.body(), type)
        : Optional.empty();
  }

  private Optional<Expr> result(List<Instruction> body, TypeRef type) {
    return switch (body.isEmpty() ? null : body.getFirst()) {
      case Instruction.Return(Instruction.Sql value) when value != null -> value(value, type);
      case Instruction.Choice choice when choice.subject() == null && choice.otherwise() != null ->
          choose(
              choice.branches(),
              Stream.concat(choice.otherwise().stream(), body.stream().skip(1)).toList(),
              type);
      case null, default -> Optional.empty();
    };
  }

  private Optional<Expr> choose(
      List<Instruction.Branch> branches, List<Instruction> otherwise, TypeRef type) {
    List<Expr.When> cases = new ArrayList<>();
    for (Instruction.Branch branch : branches) {
      Optional<Expr> condition = value(branch.condition(), TypeRef.BOOL);
      Optional<Expr> result = result(branch.body(), type);
      if (condition.isEmpty() || result.isEmpty()) {
        return Optional.empty();
      }
      cases.add(new Expr.When(condition.get(), result.get()));
    }
    return result(otherwise, type).map(last -> new Expr.Case(cases, last, type));
  }

  private Optional<Expr> value(Instruction.Sql sql, TypeRef type) {
    if (!(Parser.parse(sql.text()).getFirst() instanceof Statement.Select select)) {
      return Optional.empty();
    }
    return Optional.of(queries.bind(select.query()))
        .filter(PlainBodies::isExpression)
        .map(query -> coercion.assign(query.outputs().getFirst().value(), type));
  }
}

package io.pagewise.engine.pipeline;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.compile.Evaluator;
import io.pagewise.engine.compile.Interpreter;
import io.pagewise.engine.function.Comparison;
import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.hash.BoxedKey;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.runtime.QueryContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The test of an ANY or ALL subquery, ready to run. For one thread at a time.
final class SubplanTest {
  private static final int CANCEL_MASK = 0x3FF;

  private final Expr.Subplan subplan;
  private final QueryContext context;
  private final int outerWidth;

  /// Reads the outer columns that it needs, and after them the subquery's row.
  private final Evaluator condition;

  /// What a row that settles the answer is equal on. Empty if the test has another form.
  private final List<BoxedKey.Equality> equalities = new ArrayList<>();

  private final List<Evaluator> outerValues = new ArrayList<>();
  private final List<Evaluator> innerValues = new ArrayList<>();
  private int tested;

  SubplanTest(Expr.Subplan subplan, QueryContext context) {
    Expr test = requireNonNull(subplan.test());
    this.subplan = subplan;
    this.context = context;
    this.outerWidth = Exprs.inputs(test).length();
    this.condition = prepare(test, outerWidth);
    List<Expr> terms =
        decisive()
            ? Exprs.conjuncts(test)
            : test instanceof Expr.Or or ? or.terms() : List.of(test);
    if (terms.stream().allMatch(this::isHashable)) {
      for (Expr term : terms) {
        Expr.Call call = (Expr.Call) term;
        Expr inner = call.arguments().getLast();
        equalities.add(
            new BoxedKey.Equality(context.types().codec(inner.type().oid()), call.collation()));
        outerValues.add(prepare(call.arguments().getFirst(), 0));
        innerValues.add(prepare(inner, 0));
      }
    }
  }

  /// The result of the condition that settles the answer: true for ANY, false for ALL.
  boolean decisive() {
    return subplan.kind() == Expr.SubqueryKind.ANY;
  }

  boolean isHashable() {
    return !equalities.isEmpty();
  }

  /// Whether a term compares something of the outer row with something of the subquery's row only.
  private boolean isHashable(Expr term) {
    Comparison wanted =
        new Comparison(decisive() ? Comparison.Operator.EQ : Comparison.Operator.NE, true);
    return term instanceof Expr.Call call
        && Descriptor.of(call).comparison().equals(Optional.of(wanted))
        && !Exprs.contains(call.arguments().getFirst(), part -> resultColumn(part) >= 0)
        && !Exprs.contains(
            call.arguments().getLast(),
            part ->
                part instanceof Expr.Input
                    || (part instanceof Expr.Variable && resultColumn(part) < 0));
  }

  private int resultColumn(Expr expr) {
    return expr instanceof Expr.Variable variable
        ? subplan.resultSlots().indexOf(variable.slot())
        : -1;
  }

  /// Prepares an expression to find the subquery's row in the columns from `first` on.
  private Evaluator prepare(Expr expr, int first) {
    return Interpreter.prepare(
        Exprs.rewrite(
            expr,
            part ->
                resultColumn(part) < 0
                    ? part
                    : new Expr.Input(first + resultColumn(part), part.type())),
        context);
  }

  BoxedKey outerKey(@Nullable Object[] outerRow) {
    return new BoxedKey(Subplans.evaluateAll(outerValues, outerRow), equalities);
  }

  BoxedKey innerKey(@Nullable Object[] innerRow) {
    return new BoxedKey(Subplans.evaluateAll(innerValues, innerRow), equalities);
  }

  /// The value of the ANY or ALL over `candidates`.
  ///
  /// @param undecided whether it is known that none of them settles the answer
  @Nullable Boolean scan(
      @Nullable Object[] outerRow, Iterable<@Nullable Object[]> candidates, boolean undecided) {
    if (!candidates.iterator().hasNext()) {
      return !decisive();
    }
    int width = subplan.resultSlots().size();
    @Nullable Object[] both = Arrays.copyOf(outerRow, outerWidth + width);
    boolean unknown = false;
    for (@Nullable Object[] candidate : candidates) {
      if ((++tested & CANCEL_MASK) == 0) {
        context.checkCancelled();
      }
      System.arraycopy(candidate, 0, both, outerWidth, width);
      Object result = condition.evaluate(both);
      if (result == null && undecided) {
        return null;
      }
      if (result != null && result.equals(decisive())) {
        return decisive();
      }
      unknown |= result == null;
    }
    return unknown ? null : !decisive();
  }
}

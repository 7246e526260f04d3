package io.pagewise.executor.pipeline;

import static java.util.Objects.requireNonNull;

import io.pagewise.executor.compile.Evaluator;
import io.pagewise.executor.compile.Interpreter;
import io.pagewise.executor.expr.Expr;
import io.pagewise.executor.expr.Exprs;
import io.pagewise.executor.function.Comparison;
import io.pagewise.executor.runtime.HeapCharge;
import io.pagewise.executor.runtime.QueryContext;
import io.pagewise.executor.vector.Hashing;
import io.pagewise.storage.type.Codec;
import io.pagewise.storage.type.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The rows of an ANY or ALL subquery, which many outer rows are tested against.
///
/// `= ANY` and `<> ALL` look the outer values up in a hash set. Only where a NULL on either side
/// leaves the answer open is the test itself evaluated, on the rows that could matter.
final class Candidates {
  private static final int LEAST_HASHED = 8;
  private static final int SET_ENTRY_BYTES = 96;
  private static final int CANCEL_MASK = 0x3FF;

  private final List<@Nullable Object[]> rows;
  private final @Nullable Expr hashedTest;
  private final List<Equality> equalities;
  private final Set<Key> complete = new HashSet<>();

  /// One row for each distinct key that has a NULL.
  private final Map<Key, @Nullable Object[]> incomplete = new HashMap<>();

  /// A comparison of an expression over the outer row with one over the subquery's row.
  private record Equality(Expr outer, Expr inner, Codec codec, int collation) {}

  private final class Key {
    private final @Nullable Object[] values;

    Key(@Nullable Object[] values) {
      this.values = values;
    }

    boolean hasNull() {
      return Arrays.asList(values).contains(null);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      if (!(other instanceof Key that)) {
        return false;
      }
      for (int i = 0; i < values.length; i++) {
        Equality equality = equalities.get(i);
        Object left = values[i];
        Object right = that.values[i];
        if (left == null || right == null
            ? left != null || right != null
            : !equality.codec().equal(left, right, equality.collation())) {
          return false;
        }
      }
      return true;
    }

    @Override
    public int hashCode() {
      long hash = 0;
      for (int i = 0; i < values.length; i++) {
        Equality equality = equalities.get(i);
        Object value = values[i];
        hash =
            Hashing.combine(
                hash, value == null ? 0 : equality.codec().hash(value, equality.collation()));
      }
      return (int) hash;
    }
  }

  Candidates(
      Expr.Subplan subplan, List<@Nullable Object[]> rows, QueryContext context, HeapCharge heap) {
    this.rows = rows;
    this.hashedTest = subplan.test();
    this.equalities = rows.size() < LEAST_HASHED ? List.of() : equalities(subplan, context.types());
    if (equalities.isEmpty()) {
      return;
    }
    List<Evaluator> inner =
        equalities.stream()
            .map(
                equality -> Interpreter.prepare(overColumns(equality.inner(), subplan, 0), context))
            .toList();
    for (@Nullable Object[] row : rows) {
      heap.add(SET_ENTRY_BYTES);
      Key key = new Key(inner.stream().map(value -> value.evaluate(row)).toArray());
      if (key.hasNull()) {
        incomplete.putIfAbsent(key, row);
      } else {
        complete.add(key);
      }
    }
  }

  /// The test as equalities that a matching row satisfies, or none if it has another form.
  private static List<Equality> equalities(Expr.Subplan subplan, Types types) {
    boolean any = subplan.kind() == Expr.SubqueryKind.ANY;
    Expr test = requireNonNull(subplan.test());
    List<Expr> terms =
        any ? Exprs.conjuncts(test) : test instanceof Expr.Or or ? or.terms() : List.of(test);
    Comparison wanted = new Comparison(any ? Comparison.Operator.EQ : Comparison.Operator.NE, true);
    List<Equality> equalities = new ArrayList<>();
    for (Expr term : terms) {
      if (!(term instanceof Expr.Call call)
          || !Comparison.of(call.routine().implementation()).equals(Optional.of(wanted))) {
        return List.of();
      }
      Expr outer = call.arguments().getFirst();
      Expr inner = call.arguments().getLast();
      if (Exprs.contains(outer, part -> resultColumn(part, subplan) >= 0)
          || Exprs.contains(
              inner,
              part ->
                  part instanceof Expr.Input
                      || (part instanceof Expr.Variable && resultColumn(part, subplan) < 0))) {
        return List.of();
      }
      equalities.add(new Equality(outer, inner, types.codec(inner.type().oid()), call.collation()));
    }
    return equalities;
  }

  private static int resultColumn(Expr expr, Expr.Subplan subplan) {
    return expr instanceof Expr.Variable variable
        ? subplan.resultSlots().indexOf(variable.slot())
        : -1;
  }

  /// The expression with the subquery's row as input columns from `first` on.
  private static Expr overColumns(Expr expr, Expr.Subplan subplan, int first) {
    return Exprs.rewrite(
        expr,
        part -> {
          int column = resultColumn(part, subplan);
          return column < 0 ? part : new Expr.Input(first + column, part.type());
        });
  }

  /// The value of the ANY or ALL for an outer row.
  @SuppressWarnings("ReferenceEquality")
  @Nullable Boolean test(Expr.Subplan subplan, @Nullable Object[] outerRow, QueryContext context) {
    boolean any = subplan.kind() == Expr.SubqueryKind.ANY;
    if (equalities.isEmpty()) {
      return scan(rows, false, subplan, outerRow, context);
    }
    // The same plan may be tested from places that number the outer columns differently.
    List<Equality> here =
        subplan.test() == hashedTest ? equalities : equalities(subplan, context.types());
    @Nullable Object[] values = new Object[here.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = Interpreter.prepare(here.get(i).outer(), context).evaluate(outerRow);
    }
    Key key = new Key(values);
    if (key.hasNull()) {
      return scan(rows, true, subplan, outerRow, context);
    }
    return complete.contains(key)
        ? (Boolean) any
        : scan(incomplete.values(), true, subplan, outerRow, context);
  }

  /// @param undecided whether it is known that no row settles the answer
  private static @Nullable Boolean scan(
      Collection<@Nullable Object[]> candidates,
      boolean undecided,
      Expr.Subplan subplan,
      @Nullable Object[] outerRow,
      QueryContext context) {
    boolean decisive = subplan.kind() == Expr.SubqueryKind.ANY;
    if (candidates.isEmpty()) {
      return !decisive;
    }
    Expr test = overColumns(requireNonNull(subplan.test()), subplan, outerRow.length);
    Evaluator evaluator = Interpreter.prepare(test, context);
    int width = subplan.resultSlots().size();
    @Nullable Object[] both = Arrays.copyOf(outerRow, outerRow.length + width);
    boolean unknown = false;
    int seen = 0;
    for (@Nullable Object[] candidate : candidates) {
      if ((++seen & CANCEL_MASK) == 0) {
        context.checkCancelled();
      }
      System.arraycopy(candidate, 0, both, outerRow.length, width);
      Object result = evaluator.evaluate(both);
      if (result == null && undecided) {
        return null;
      }
      if (result != null && result.equals(decisive)) {
        return decisive;
      }
      unknown |= result == null;
    }
    return unknown ? null : !decisive;
  }
}

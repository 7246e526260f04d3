package io.pagewise.optimizer.scalar;

import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/// Measures and rebuilds expressions over the columns of a relational operator.
public final class Terms {
  private static final int SUBPLAN_COST = 1000;
  private static final int CONSTRUCTION_COST = 10;

  private Terms() {}

  /// An expression for each column of a row.
  public static List<Expr> columns(List<TypeRef> types) {
    var columns = new ArrayList<Expr>(types.size());
    for (TypeRef type : types) {
      columns.add(new Expr.Input(columns.size(), type));
    }
    return columns;
  }

  public static List<TypeRef> types(List<Expr> terms) {
    return map(terms, Expr::type);
  }

  /// Maps a list without a stream, which is slow before the JIT has seen it.
  public static <A, B> List<B> map(List<A> items, Function<A, B> f) {
    var mapped = new ArrayList<B>(items.size());
    for (A item : items) {
      mapped.add(f.apply(item));
    }
    return mapped;
  }

  public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    var both = new ArrayList<T>(first.size() + second.size());
    both.addAll(first);
    both.addAll(second);
    return both;
  }

  public static Expr nullOf(TypeRef type) {
    return new Expr.Constant(null, type);
  }

  public static Expr bigint(long value) {
    return new Expr.Constant(value, TypeRef.INT8);
  }

  /// The same value under exactly this type.
  public static Expr as(Expr term, TypeRef type) {
    if (term.type().equals(type)) {
      return term;
    }
    return term instanceof Expr.Constant constant
        ? new Expr.Constant(constant.value(), type)
        : new Expr.Relabel(term, type);
  }

  /// Replaces each column by its definition.
  public static Expr substitute(Expr term, List<Expr> definitions) {
    return Exprs.rewrite(
        term,
        node ->
            node instanceof Expr.Input input
                ? as(definitions.get(input.index()), input.type())
                : node);
  }

  public static Expr shift(Expr term, int by) {
    return by == 0 ? term : Exprs.renumber(term, index -> index + by);
  }

  public static BitSet inputs(List<Expr> terms) {
    var inputs = new BitSet();
    for (Expr term : terms) {
      inputs.or(Exprs.inputs(term));
    }
    return inputs;
  }

  /// The column that the term is, under any relabelling, or -1.
  public static int column(Expr term) {
    return Exprs.unlabelled(term) instanceof Expr.Input input ? input.index() : -1;
  }

  /// Whether it reads at least one column, and only columns in `[from, to)`.
  public static boolean readsOnly(Expr term, int from, int to) {
    BitSet inputs = Exprs.inputs(term);
    return inputs.nextSetBit(0) >= from && inputs.length() <= to;
  }

  /// Whether it has one value for all rows of an operator.
  public static boolean isRowFree(Expr term) {
    return term instanceof Expr.Constant
        || (!Exprs.contains(term, Expr.Input.class::isInstance) && !Exprs.isVolatile(term));
  }

  /// Whether it may be computed at another place, and more or less often.
  public static boolean isRepeatable(Expr term) {
    return !hasSubplan(term) && !Exprs.isVolatile(term);
  }

  public static boolean hasSubplan(Expr term) {
    return Exprs.contains(term, Expr.Subplan.class::isInstance);
  }

  /// Whether it runs a subquery for each row, and so had better see as few rows as possible.
  public static boolean hasRowSubplan(Expr term) {
    return Exprs.contains(
        term,
        node -> node instanceof Expr.Subplan subplan && !inputs(subplan.arguments()).isEmpty());
  }

  /// The slots that it reads and does not bind itself.
  public static BitSet freeVariables(Expr term) {
    var read = new BitSet();
    var bound = new BitSet();
    Exprs.visit(
        term,
        node -> {
          switch (node) {
            case Expr.Variable variable -> read.set(variable.slot());
            case Expr.Let let -> bound.set(let.slot());
            case Expr.ArrayMap map -> bound.set(map.slot());
            case Expr.DomainCast cast -> bound.set(cast.slot());
            case Expr.Subplan subplan -> subplan.resultSlots().forEach(bound::set);
            default -> {}
          }
        });
    read.andNot(bound);
    return read;
  }

  /// Whether some row could make it raise an error, so that it must not see more rows than the
  /// query as written shows it. One that cannot fail may still leak: see [Descriptor#leakproof].
  public static boolean mayFail(Expr term) {
    return Exprs.contains(term, Terms::mayItselfFail);
  }

  /// The same for one node of an expression, whatever its children do.
  public static boolean mayItselfFail(Expr node) {
    return switch (node) {
      case Expr.TextCast _, Expr.DomainCast _, Expr.MakeArray _ -> !isRowFree(node);
      case Expr.Subplan subplan -> !subplan.arguments().isEmpty();
      case Expr.Call call -> Descriptor.of(call).mayFail() && !isRowFree(call);
      default -> false;
    };
  }

  /// The work for one row, in comparisons of integers.
  public static int cost(Expr term) {
    int cost =
        switch (term) {
          case Expr.Input _, Expr.Constant _, Expr.Parameter _, Expr.Variable _, Expr.Relabel _ ->
              0;
          case Expr.Subplan subplan -> subplan.arguments().isEmpty() ? 2 : SUBPLAN_COST;
          case Expr.Call call -> callCost(call);
          case Expr.ArrayTest test -> 1 + callCost(test.comparison());
          case Expr.TextCast _, Expr.ArrayMap _, Expr.MakeArray _, Expr.MakeRow _ ->
              CONSTRUCTION_COST;
          default -> 1;
        };
    for (Expr child : Exprs.children(term)) {
      cost += cost(child);
    }
    return cost;
  }

  private static int callCost(Expr.Call call) {
    return Descriptor.of(call).cost(call);
  }
}

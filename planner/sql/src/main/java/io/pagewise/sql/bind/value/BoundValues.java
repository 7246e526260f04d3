package io.pagewise.sql.bind.value;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.sql.query.ColumnRef;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.List;

/// Small expressions that need no catalog, and questions about them.
public final class BoundValues {
  private BoundValues() {}

  public static Expr untypedNull() {
    return new Expr.Constant(null, TypeRef.of(Oids.UNKNOWN));
  }

  /// NULL where a condition holds, and otherwise `value`.
  public static Expr unless(Expr condition, Expr value) {
    var branch = new Expr.When(new Expr.Not(condition), value);
    return new Expr.Case(List.of(branch), new Expr.Constant(null, value.type()), value.type());
  }

  /// A copy of a function's parameter, which can take notes of its own.
  public static Expr fresh(Expr argument) {
    return switch (argument) {
      case Expr.Variable(int slot, TypeRef type) -> new Expr.Variable(slot, type);
      case Expr.Parameter(int index, TypeRef type) -> new Expr.Parameter(index, type);
      default -> argument;
    };
  }

  public static boolean isCheap(Expr value) {
    return switch (Exprs.unlabelled(value)) {
      case ColumnRef _, Expr.Constant _, Expr.Parameter _, Expr.Variable _, Expr.Input _ -> true;
      default -> false;
    };
  }

  public static List<Integer> typesOf(List<Expr> values) {
    var oids = new ArrayList<Integer>(values.size());
    for (Expr value : values) {
      oids.add(value.type().oid());
    }
    return oids;
  }
}

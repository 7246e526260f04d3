package io.pagewise.engine.exchange;

import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.function.Trait;
import io.pagewise.engine.plan.AggregateCall;
import io.pagewise.engine.plan.ChangeScan;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.HeldScan;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.Routine;
import io.pagewise.types.codec.Oids;

/// What one record of a plan needs of the node that runs it. Its parts answer for themselves.
public final class Portability {
  private Portability() {}

  /// Whether an executor can run it.
  public static boolean travels(Record part) {
    return switch (part) {
      case Routine routine -> !Descriptor.of(routine).coordinatorOnly();
      case ChangeScan _, HeldScan _, PlanNode.Shared _ -> false;
      default -> true;
    };
  }

  public static boolean isVolatile(Record part) {
    return part instanceof Routine routine && routine.volatility() == Routine.Volatility.VOLATILE;
  }

  /// Whether it gives the same rows in every run, in whatever order its input comes.
  public static boolean repeats(Record part) {
    return switch (part) {
      case PlanNode.Limit limit -> limit.count() == null && limit.offset() == null;
      case PlanNode.Sort sort -> sort.limit() == null;
      case PlanNode.Unique _, PlanNode.Window _ -> false;
      case Expr.Subplan subplan -> subplan.kind() != Expr.SubqueryKind.ARRAY;
      case AggregateCall call ->
          Descriptor.of(call.routine()).is(Trait.ORDER_BLIND) && !rounds(call);
      default -> !isVolatile(part);
    };
  }

  private static boolean rounds(AggregateCall call) {
    return (call.type().oid() == Oids.FLOAT4 || call.type().oid() == Oids.FLOAT8)
        && !Descriptor.of(call.routine()).reduction().isExtreme();
  }
}

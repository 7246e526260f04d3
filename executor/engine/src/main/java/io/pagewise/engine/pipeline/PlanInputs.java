package io.pagewise.engine.pipeline;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.PlanParts;
import io.pagewise.engine.plan.Routine;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.spill.RowBuffer;
import io.pagewise.types.codec.TypeRef;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// What the result of a plan depends on, besides the files: variables, work tables and chance.
final class PlanInputs {
  /// The type of each variable that is read; none for a work table.
  private final Map<Integer, Optional<TypeRef>> slots = new TreeMap<>();

  private boolean isVolatile;
  private boolean readsTables;

  PlanInputs(PlanNode plan) {
    PlanParts.visit(plan, this::note);
  }

  private boolean note(Record part) {
    switch (part) {
      case Expr.Variable variable -> slots.put(variable.slot(), Optional.of(variable.type()));
      case PlanNode.WorkTable table -> slots.put(Recursion.slot(table.id()), Optional.empty());
      case Routine routine -> isVolatile |= routine.volatility() == Routine.Volatility.VOLATILE;
      case SeqScan _ -> readsTables = true;
      default -> {}
    }
    return true;
  }

  boolean isVolatile() {
    return isVolatile;
  }

  boolean readsTables() {
    return readsTables;
  }

  /// The variables that the plan reads and does not bind itself.
  List<Integer> slotsBoundIn(QueryContext context) {
    return slots.keySet().stream().filter(context::isBound).toList();
  }

  /// The values that the plan would read from `context`, in a form that is equal only if they are
  /// identical: 1.0 and 1.00 differ. Variables that the plan binds itself are not in the context.
  List<@Nullable Object> key(QueryContext context) {
    List<@Nullable Object> key = new ArrayList<>(slots.size());
    slots.forEach(
        (slot, type) -> {
          if (context.isBound(slot)) {
            Object value = context.variable(slot);
            key.add(
                switch (value) {
                  case null -> null;
                  case Long _, Boolean _, Double _, String _, RowBuffer _ -> value;
                  default ->
                      ByteBuffer.wrap(
                          context.types().codec(type.orElseThrow().oid()).encode(value));
                });
          }
        });
    return key;
  }
}

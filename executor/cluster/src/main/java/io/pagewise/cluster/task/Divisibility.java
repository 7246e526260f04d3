package io.pagewise.cluster.task;

import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.function.Trait;
import io.pagewise.engine.plan.ChangeScan;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.HeldScan;
import io.pagewise.engine.plan.IndexJoin;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.PartitionWise;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.Routine;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Decides whether the input of a `Gather` can run as tasks, each on a share of its scans.
///
/// Two things must hold. The rows of the shares must add up to the rows of the whole, so each node
/// on the way down to the scans must treat a row without regard to the others. And all else, such
/// as the build side of a join, is computed by every node for itself, so it must come out the same
/// on each: no LIMIT that picks any rows, no `random()`.
public final class Divisibility {
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<PlanNode> chain = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<PlanNode> scans = new ArrayList<>();
  private final boolean divisible;
  private boolean sideInputs;
  private boolean isVolatile;

  public Divisibility(PlanNode.Gather gather) {
    divisible =
        divides(belowTop(gather.input(), !gather.order().isEmpty()))
            && travels(gather.input())
            && !(isVolatile && sideInputs);
  }

  public boolean divisible() {
    return divisible;
  }

  /// The scans whose splits are shared out.
  public List<PlanNode> scans() {
    return scans;
  }

  /// Whether each task must first compute something whole, as a hash join does.
  public boolean hasSideInputs() {
    return sideInputs;
  }

  /// Skips what the coordinator makes whole again: a partial aggregate, or a sort that it merges.
  private PlanNode belowTop(PlanNode node, boolean ordered) {
    boolean skipped =
        switch (node) {
          case PlanNode.Aggregate aggregate -> aggregate.phase() == PlanNode.Phase.PARTIAL;
          case PlanNode.Sort _, PlanNode.Project _ -> ordered;
          default -> false;
        };
    if (!skipped) {
      return node;
    }
    chain.add(node);
    return belowTop(node.inputs().getFirst(), node instanceof PlanNode.Project);
  }

  private boolean divides(PlanNode node) {
    chain.add(node);
    if (node instanceof IndexJoin join) {
      chain.addAll(List.of(join.inner(), join.inner().rows()));
    }
    if (node instanceof IndexScan scan) {
      chain.add(scan.rows());
    }
    return switch (node) {
      case SeqScan _, IndexScan _ -> scans.add(node);
      // Its slices are shared out, and each runs whole on one node.
      case PartitionWise sliced -> {
        List<PlanNode> inside = Plans.nodes(sliced);
        chain.addAll(inside);
        inside.stream()
            .filter(each -> each instanceof SeqScan || each instanceof IndexScan)
            .forEach(scans::add);
        yield inside.stream().noneMatch(PlanNode.Shared.class::isInstance);
      }
      case PlanNode.Filter _,
          PlanNode.Project _,
          PlanNode.ProjectSet _,
          PlanNode.Expand _,
          IndexJoin _,
          PlanNode.Lateral _ ->
          divides(node.inputs().getFirst());
      case PlanNode.HashJoin join ->
          switch (join.kind()) {
            case INNER, LEFT, SEMI, ANTI -> divides(join.left());
            case RIGHT, FULL, RIGHT_SEMI, RIGHT_ANTI -> false;
          };
      case PlanNode.Append append -> append.inputs().stream().allMatch(this::divides);
      case ChangeScan _,
          HeldScan _,
          PlanNode.Values _,
          PlanNode.WorkTable _,
          PlanNode.Aggregate _,
          PlanNode.Sort _,
          PlanNode.GroupSort _,
          PlanNode.Unique _,
          PlanNode.Limit _,
          PlanNode.Window _,
          PlanNode.Shared _,
          PlanNode.RecursiveUnion _,
          PlanNode.Gather _ ->
          false;
    };
  }

  private boolean travels(@Nullable Object part) {
    return switch (part) {
      case Expr.Constant _, TypeRef _ -> true;
      case Routine routine -> {
        isVolatile |= routine.volatility() == Routine.Volatility.VOLATILE;
        yield !Descriptor.of(routine).coordinatorOnly();
      }

      case List<?> list -> list.stream().allMatch(this::travels);
      case Record record when seen.add(record) ->
          (!(record instanceof PlanNode node) || chain.contains(node) || repeats(node))
              && travels(RecordCodec.parts(record));
      case null, default -> true;
    };
  }

  /// Whether a node off the chain gives the same rows wherever it runs, given the same input.
  private boolean repeats(PlanNode node) {
    sideInputs = true;
    return switch (node) {
      case ChangeScan _,
          HeldScan _,
          PlanNode.Limit _,
          PlanNode.Unique _,
          PlanNode.Window _,
          PlanNode.Shared _ ->
          false;
      case PlanNode.Aggregate aggregate ->
          aggregate.calls().stream()
              .allMatch(call -> Descriptor.of(call.routine()).is(Trait.ORDER_BLIND));
      default -> true;
    };
  }
}

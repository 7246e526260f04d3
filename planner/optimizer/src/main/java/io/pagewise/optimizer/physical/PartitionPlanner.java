package io.pagewise.optimizer.physical;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.PartitionScheme;
import io.pagewise.engine.plan.PartitionWise;
import io.pagewise.engine.plan.Pruning;
import io.pagewise.optimizer.context.Planning;
import io.pagewise.optimizer.cost.Costs;
import io.pagewise.optimizer.relational.PgFilter;
import io.pagewise.optimizer.relational.PgJoin;
import io.pagewise.optimizer.relational.PgProject;
import io.pagewise.optimizer.relational.PgRel;
import io.pagewise.optimizer.relational.PgScan;
import io.pagewise.optimizer.relational.PgStep;
import io.pagewise.optimizer.scalar.Equality;
import io.pagewise.optimizer.scalar.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Plans joins, aggregates and ordered scans partition by partition. The plan is made once, on the
/// parents, and the executor repeats it for each slice of their partitions.
final class PartitionPlanner {
  /// One level of partitions.
  ///
  /// @param keys for each partition key, the columns that are equal to it in every row
  private record Level(int depth, PartitionScheme scheme, List<BitSet> keys) {
    Level with(List<BitSet> newKeys) {
      return new Level(depth, scheme, newKeys);
    }
  }

  /// How the rows of a node fall into partitions.
  ///
  /// @param rows how many rows its hash tables hold
  private record Layout(List<Level> levels, double rows) {}

  private final Planning planning;
  private final PhysicalPlanner planner;
  private Pruning.@Nullable Slice current;

  PartitionPlanner(Planning planning, PhysicalPlanner planner) {
    this.planning = planning;
    this.planner = planner;
  }

  /// The slice that the scans now being planned must read.
  Pruning.@Nullable Slice currentSlice() {
    return current;
  }

  /// Slices a join if its tables are partitioned alike on its keys and are large enough to gain.
  Planned join(PgJoin join, Supplier<Planned> ofOneSlice) {
    Layout layout = current == null ? layout(join) : null;
    return layout == null ? ofOneSlice.get() : sliced(layout.levels(), layout.rows(), ofOneSlice);
  }

  /// Likewise for an aggregate whose keys include the partition keys.
  Planned aggregate(PgStep rel, int keys, Supplier<Planned> ofOneSlice) {
    Layout layout =
        current == null && planning.settings().partitionWiseAggregate()
            ? layout(rel.input())
            : null;
    if (layout == null) {
      return ofOneSlice.get();
    }
    List<Level> grouped =
        layout.levels().stream()
            .filter(level -> level.keys().stream().noneMatch(key -> key.get(0, keys).isEmpty()))
            .toList();
    return sliced(grouped, layout.rows() + planner.rows(rel), ofOneSlice);
  }

  private Planned sliced(List<Level> levels, double heldRows, Supplier<Planned> ofOneSlice) {
    int cells =
        levels.stream()
            .mapToInt(level -> level.scheme().partitions().size())
            .reduce(1, Math::multiplyExact);
    int slices = (int) Math.min(cells, heldRows / planning.settings().sliceRows());
    if (slices < 2) {
      return ofOneSlice.get();
    }
    var slice =
        new Pruning.Slice(planning.ids().nextSlot(), slices, Terms.map(levels, Level::depth));
    current = slice;
    Planned one = ofOneSlice.get();
    current = null;
    var node = new PartitionWise(one.node(), slice.slot(), slices, false);

    return Planned.shared(node, one.columns(), Math.max(one.work(), heldRows * Costs.TUPLE));
  }

  private @Nullable Layout layout(PgRel rel) {
    return switch (rel) {
      case PgScan scan -> ofScan(scan);
      case PgFilter _ -> layout(rel.input());
      case PgProject project -> ofProjection(project);
      case PgJoin join when planning.settings().partitionWiseJoin() -> ofJoin(join);
      default -> null;
    };
  }

  private @Nullable Layout ofScan(PgScan scan) {
    PartitionScheme scheme = planning.partitions().scheme(scan).orElse(null);
    if (scheme == null || planning.partitions().heaps(scan).size() < 2) {
      return null;
    }
    var levels = new ArrayList<Level>();
    for (int depth = 0; depth < scheme.levels(); depth++) {
      List<Integer> columns = Terms.map(scheme.level(depth).keys(), key -> columnOf(key, scan));
      if (!columns.contains(-1)) {
        levels.add(
            new Level(depth, scheme.level(depth), Terms.map(columns, PartitionPlanner::only)));
      }
    }
    return levels.isEmpty() ? null : new Layout(levels, 0);
  }

  private static BitSet only(int column) {
    var columns = new BitSet();
    columns.set(column);
    return columns;
  }

  /// The scan's column that is a key, and is compared as the key is, or -1.
  static int columnOf(PartitionScheme.Key key, PgScan scan) {
    return key.usable()
            && key.value() instanceof Expr.Input attribute
            && attribute.type().collation() == key.collation()
        ? scan.attributes().indexOf(attribute.index())
        : -1;
  }

  private @Nullable Layout ofProjection(PgProject project) {
    Layout input = layout(project.input());
    return input == null
        ? null
        : new Layout(
            Terms.map(
                input.levels(),
                level -> level.with(Terms.map(level.keys(), key -> projected(key, project)))),
            input.rows());
  }

  private static BitSet projected(BitSet inputs, PgProject project) {
    var outputs = new BitSet();
    for (int output = 0; output < project.width(); output++) {
      outputs.set(
          output,
          project.outputs().get(output) instanceof Expr.Input column && inputs.get(column.index()));
    }
    return outputs;
  }

  private @Nullable Layout ofJoin(PgJoin join) {
    Layout right = layout(join.input(1));
    Layout left = right == null ? null : layout(join.input(0));
    if (left == null || right == null) {
      return null;
    }
    List<Level> levels =
        left.levels().stream()
            .flatMap(
                one -> right.levels().stream().flatMap(other -> matched(join, one, other).stream()))
            .toList();
    double built = Math.min(planner.rows(join.input(0)), planner.rows(join.input(1)));
    return levels.isEmpty() ? null : new Layout(levels, left.rows() + right.rows() + built);
  }

  /// The level of a join's rows, if both sides are divided alike there and joined on those keys.
  @SuppressWarnings("ReferenceEquality") // Equal bounds are one object, so that this is quick.
  private static Optional<Level> matched(PgJoin join, Level left, Level right) {
    if (left.depth() != right.depth() || left.scheme().bounds() != right.scheme().bounds()) {
      return Optional.empty();
    }
    int split = join.input(0).width();
    var keys = new ArrayList<BitSet>();
    for (int k = 0; k < left.keys().size(); k++) {
      BitSet ofLeft = left.keys().get(k);
      var ofRight = new BitSet();
      right.keys().get(k).stream().forEach(column -> ofRight.set(column + split));
      if (join.conditions().stream().noneMatch(test -> equates(test, split, ofLeft, ofRight))) {
        return Optional.empty();
      }
      // An outer join puts NULLs for one side's key into every partition.
      keys.add(
          switch (join.kind()) {
            case INNER -> Columns.union(ofLeft, ofRight);
            case FULL -> new BitSet();
            default -> ofLeft;
          });
    }
    return Optional.of(left.with(keys));
  }

  private static boolean equates(Expr test, int split, BitSet left, BitSet right) {
    Equality key = Equality.across(test, split, Integer.MAX_VALUE).orElse(null);
    if (key == null) {
      return false;
    }
    int one = key.plainColumn(key.left());
    int other = key.plainColumn(key.right());
    return one >= 0 && other >= 0 && left.get(one) && right.get(other);
  }
}

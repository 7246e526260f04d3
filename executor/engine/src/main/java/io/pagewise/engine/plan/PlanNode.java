package io.pagewise.engine.plan;

import io.pagewise.types.codec.TypeRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A physical plan, as plain data.
///
/// Below a `Gather`, each worker runs the whole chain down to the leftmost leaf on its own share of
/// that leaf's splits. A join's right side is read once, in parallel, and shared. Outside any
/// `Gather` there is one stream, whose order every node keeps unless it sorts or groups.
public sealed interface PlanNode {
  List<TypeRef> types();

  List<PlanNode> inputs();

  /// A node without inputs. Scans of the source's files are leaves with files of their own.
  sealed interface Leaf extends PlanNode
      permits SeqScan, IndexScan, ChangeScan, HeldScan, Values, WorkTable {
    @Override
    default List<PlanNode> inputs() {
      return List.of();
    }
  }

  /// A node with one input, whose columns it keeps unless it says otherwise.
  sealed interface Unary extends PlanNode
      permits Filter,
          Project,
          ProjectSet,
          Aggregate,
          Expand,
          IndexJoin,
          Sort,
          GroupSort,
          Unique,
          Limit,
          Window,
          Shared,
          PartitionWise,
          Gather,
          Exchange {
    PlanNode input();

    @Override
    default List<TypeRef> types() {
      return input().types();
    }

    @Override
    default List<PlanNode> inputs() {
      return List.of(input());
    }
  }

  sealed interface Binary extends PlanNode {
    PlanNode left();

    PlanNode right();

    @Override
    default List<PlanNode> inputs() {
      return List.of(left(), right());
    }
  }

  record Values(List<List<Expr>> rows, List<TypeRef> types) implements Leaf {}

  record Filter(PlanNode input, Expr condition) implements Unary {}

  record Project(PlanNode input, List<Expr> outputs) implements Unary {
    @Override
    public List<TypeRef> types() {
      return outputs.stream().map(Expr::type).toList();
    }
  }

  /// For each input row, runs set-returning calls side by side, padding the shorter with NULLs.
  /// Emits the input's columns, a column for each call, and with `ordinality` an `int8` from 1. An
  /// expression that is no set-returning `Call` gives one row. A function in FROM is this over one
  /// empty row.
  record ProjectSet(PlanNode input, List<Expr> calls, boolean ordinality, List<TypeRef> types)
      implements Unary {}

  /// Emits the first `keys` columns of its input, then the aggregates. Without keys it emits one
  /// row even for no input. PARTIAL emits states in their place, as `Aggregates.stateTypes` gives
  /// them, and FINAL, with the same calls, merges those.
  ///
  /// @param rowTypes the columns that the calls refer to: those that the first phase reads
  record Aggregate(
      PlanNode input,
      Phase phase,
      int keys,
      List<AggregateCall> calls,
      List<TypeRef> types,
      List<TypeRef> rowTypes)
      implements Unary {
    /// A first or only phase.
    public Aggregate(
        PlanNode input, Phase phase, int keys, List<AggregateCall> calls, List<TypeRef> types) {
      this(input, phase, keys, calls, types, input.types());
    }
  }

  enum Phase {
    SINGLE,
    /// Like SINGLE, for one stream that is sorted by the keys. It emits each group as it ends.
    SORTED,
    PARTIAL,
    FINAL,
    /// Emits the keys with each value of the DISTINCT arguments, and the states of the other calls.
    DISTINCT_VALUES,
    /// Makes PARTIAL's states of those rows. It must get all that have the same keys and values.
    DISTINCT_PARTIAL
  }

  /// Emits each input row once for each list of expressions. Grouping sets are built on it.
  record Expand(PlanNode input, List<List<Expr>> variants, List<TypeRef> types) implements Unary {}

  /// Builds a table of `right` and probes it with `left`. Without keys it is a nested loop.
  ///
  /// @param residual a further condition for a match, over both sides
  /// @param outputs which of the columns that `kind` yields are emitted
  record HashJoin(
      JoinKind kind,
      PlanNode left,
      PlanNode right,
      List<JoinKey> keys,
      @Nullable Expr residual,
      List<Integer> outputs,
      List<TypeRef> types)
      implements Binary {}

  /// Two columns that share one equality, such as two integer types or two text types.
  record JoinKey(int left, int right, boolean nullsMatch, int collation) {}

  /// Runs `right` again for each row of `left`, with `arguments` over that row in `slots`. `kind`
  /// is INNER, LEFT, SEMI or ANTI.
  record Lateral(
      JoinKind kind,
      PlanNode left,
      PlanNode right,
      List<Integer> slots,
      List<Expr> arguments,
      @Nullable Expr condition,
      List<TypeRef> types)
      implements Binary {}

  /// Sorts, and keeps the first `limit` rows if that is given and not NULL.
  record Sort(PlanNode input, List<SortKey> keys, @Nullable Expr limit) implements Unary {}

  /// Brings together the rows that are equal on `keys`, and sorts each such group by `order`. The
  /// groups come in no order, and each goes whole to one worker, who also runs a `Unique` or a
  /// `Window` directly above.
  record GroupSort(PlanNode input, List<SortKey> keys, List<SortKey> order) implements Unary {}

  /// Keeps the first row of each run that is equal on `keys`: DISTINCT ON.
  record Unique(PlanNode input, List<SortKey> keys) implements Unary {}

  /// `offset` and `count` are `int8` and read no column. `ties` is empty without WITH TIES.
  record Limit(PlanNode input, @Nullable Expr offset, @Nullable Expr count, List<SortKey> ties)
      implements Unary {}

  /// Appends a column for each call. The input is grouped by `partition`, and sorted by `order` in
  /// each group.
  record Window(
      PlanNode input,
      List<SortKey> partition,
      List<SortKey> order,
      List<WindowCall> calls,
      List<TypeRef> types)
      implements Unary {}

  /// An aggregate or a window function.
  record WindowCall(AggregateCall call, WindowFrame frame) {}

  /// UNION ALL. The other set operations are planned as aggregates over it.
  record Append(List<PlanNode> inputs, List<TypeRef> types) implements PlanNode {}

  /// Computes `input` once for all `Shared` nodes with this `id`: a materialized WITH query. It is
  /// computed again when a variable that it reads has changed.
  record Shared(int id, PlanNode input) implements Unary {}

  /// Emits `left`, then runs `right` on the rows of the last round until it yields none.
  record RecursiveUnion(int id, PlanNode left, PlanNode right, boolean all, List<TypeRef> types)
      implements Binary {}

  /// The rows of the last round of the `RecursiveUnion` with this `id`.
  record WorkTable(int id, List<TypeRef> types) implements Leaf {}

  /// Runs `input` on many workers and joins their streams: in no order, or if each is sorted by
  /// `order`, in that one.
  record Gather(PlanNode input, List<SortKey> order) implements Unary {}
}

package io.pagewise.engine.pipeline;

import io.pagewise.engine.compile.Evaluator;
import io.pagewise.engine.compile.Interpreter;
import io.pagewise.engine.compile.Specializer;
import io.pagewise.engine.index.RepeatedSearch;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.NodeStats;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Streams;
import io.pagewise.engine.vector.Batch;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Runs a LIMIT of an index scan again and again, without building it anew. For one worker.
final class LimitedLookup implements AutoCloseable {
  private final PlanNode.Limit limit;
  private final IndexScan scan;
  private final long count;
  private final @Nullable List<Evaluator> columns;
  private @Nullable RepeatedSearch search;
  private Predicate<@Nullable Object[]> out = _ -> false;
  private long emitted;

  private LimitedLookup(
      PlanNode.Limit limit, IndexScan scan, long count, @Nullable List<Evaluator> columns) {
    this.limit = limit;
    this.scan = scan;
    this.count = count;
    this.columns = columns;
  }

  /// Null for a plan of any other shape.
  static @Nullable LimitedLookup of(PlanNode plan, QueryContext context) {
    PlanNode.Project above = plan instanceof PlanNode.Project project ? project : null;
    if (!((above == null ? plan : above.input()) instanceof PlanNode.Limit limit)
        || limit.offset() != null
        || !limit.ties().isEmpty()
        || !RepeatedSearch.isSameInEveryRun(limit.count())) {
      return null;
    }
    PlanNode.Project below =
        above == null && limit.input() instanceof PlanNode.Project project ? project : null;
    PlanNode.Project projection = above == null ? below : above;
    List<Expr> exprs = projection == null ? List.of() : projection.outputs();
    if (!((below == null ? limit.input() : below.input()) instanceof IndexScan scan)
        || !RepeatedSearch.serves(scan)
        || !exprs.stream().allMatch(RepeatedSearch::isSameInEveryRun)
        || !(Specializer.specialize(Objects.requireNonNullElse(limit.count(), Exprs.TRUE), context)
            instanceof Expr.Constant(Long count, _))
        || count <= 0) {
      return null;
    }
    return new LimitedLookup(
        limit,
        scan,
        count,
        projection == null
            ? null
            : exprs.stream().map(expr -> Interpreter.prepare(expr, context)).toList());
  }

  /// Gives `rows` a plan's rows for the variables of `bound`, until it returns false.
  ///
  /// @param lookup what [#of] gave for the plan
  static void forEachRow(
      PlanNode plan,
      @Nullable LimitedLookup lookup,
      QueryContext bound,
      Predicate<@Nullable Object[]> rows) {
    if (lookup != null) {
      lookup.run(bound, rows);
      return;
    }
    Streams.drainUntilDeclined(
        inner -> Sources.open(plan, inner),
        bound,
        batch -> IntStream.range(0, batch.size()).allMatch(row -> rows.test(batch.row(row))));
  }

  private void run(QueryContext bound, Predicate<@Nullable Object[]> rows) {
    bound.checkCancelled();
    long start = System.nanoTime();
    if (search == null) {
      search = new RepeatedSearch(scan, bound.withoutStop(), this::emit);
    }
    out = rows;
    emitted = 0;
    search.run(bound);
    long nanos = System.nanoTime() - start;
    for (NodeStats stats : List.of(bound.stats(limit), bound.stats(scan))) {
      stats.addRows(emitted);
      stats.addLoop(nanos);
    }
  }

  private boolean emit(Batch batch) {
    for (int i = 0; i < batch.size(); i++) {
      @Nullable Object[] row = batch.row(i);
      emitted++;
      if (!out.test(columns == null ? row : Subplans.evaluateAll(columns, row))
          || emitted == count) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() {
    if (search != null) {
      search.close();
    }
  }
}

package io.pagewise.engine.pipeline;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.compile.Evaluator;
import io.pagewise.engine.compile.Interpreter;
import io.pagewise.engine.function.CollectedArrays;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.HeapCharge;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.runtime.Share;
import io.pagewise.engine.runtime.Streams;
import io.pagewise.engine.runtime.SubplanRunner;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Evaluates the subqueries of one query.
public final class Subplans implements AutoCloseable {
  private static final int MEMO_TRIAL = 256;

  private final ConcurrentMap<Identity, SubplanMemo> memos = new ConcurrentHashMap<>();
  private final ConcurrentMap<Identity, Queue<RowPlan>> idlePlans = new ConcurrentHashMap<>();
  private final Resources files = new Resources();

  /// Rewriting an expression makes new subplan records, but they keep their plan.
  private record Identity(PlanNode plan, Expr.SubqueryKind kind) {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Identity that && that.plan == plan && that.kind == kind;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(plan);
    }
  }

  private Subplans() {}

  /// See [QueryContext#prepareSubplan].
  public static SubplanRunner.Prepared prepare(Expr.Subplan subplan, QueryContext context) {
    Subplans all = context.attachment(Subplans.class, Subplans::new);
    var identity = new Identity(subplan.plan(), subplan.kind());
    return new Evaluation(
        subplan,
        all.memos.computeIfAbsent(identity, _ -> new SubplanMemo(subplan.plan(), context)),
        all.idlePlans.computeIfAbsent(identity, _ -> new ConcurrentLinkedQueue<>()),
        all.files,
        context.withShare(Share.WHOLE));
  }

  private static final class Evaluation implements SubplanRunner.Prepared {
    private final Expr.Subplan subplan;
    private final SubplanMemo memo;
    private final Queue<RowPlan> idlePlans;
    private final Resources files;
    private final QueryContext context;
    private final List<Evaluator> arguments;
    private final @Nullable SubplanTest test;
    private final boolean byRows;

    /// Without arguments, the result is the same for every row.
    private boolean known;

    private @Nullable Object result;
    private long recalls;
    private long misses;

    Evaluation(
        Expr.Subplan subplan,
        SubplanMemo memo,
        Queue<RowPlan> idlePlans,
        Resources files,
        QueryContext context) {
      this.idlePlans = idlePlans;
      this.subplan = subplan;
      this.memo = memo;
      this.files = files;
      this.context = context;
      this.arguments =
          subplan.arguments().stream()
              .map(argument -> Interpreter.prepare(argument, context))
              .toList();
      this.byRows = !arguments.isEmpty() && RowSteps.serves(subplan.plan());
      this.test = subplan.test() == null ? null : new SubplanTest(subplan, context);
    }

    @Override
    public @Nullable Object evaluate(@Nullable Object[] row) {
      if (!known) {
        QueryContext bound = context.bind(subplan.slots(), evaluateAll(arguments, row));
        result = memoPays() ? recall(bound) : runAnew(bound);
        known = arguments.isEmpty();
      }
      return result instanceof Candidates candidates
          ? candidates.test(requireNonNull(test), row)
          : result;
    }

    /// Over no table, a [RowPlan] runs in little more time than it takes to look its result up.
    private boolean memoPays() {
      return !byRows || memo.readsTables() || misses < MEMO_TRIAL + recalls / 2;
    }

    private @Nullable Object recall(QueryContext bound) {
      recalls++;
      return memo.get(
          bound,
          heap -> {
            misses++;
            return run(bound, heap);
          });
    }

    private @Nullable Object runAnew(QueryContext bound) {
      try (var heap = new HeapCharge(context)) {
        return run(bound, heap);
      }
    }

    private void runByRows(QueryContext bound, Predicate<@Nullable Object[]> rows) {
      RowPlan idle = idlePlans.poll();
      RowPlan plan = idle != null ? idle : files.add(new RowPlan(subplan.plan(), bound));
      plan.run(bound, rows);
      idlePlans.add(plan);
    }

    private @Nullable Object run(QueryContext bound, HeapCharge heap) {
      return switch (subplan.kind()) {
        case EXISTS -> !rows(1, bound, heap).isEmpty();
        case SCALAR -> scalar(rows(2, bound, heap));
        case ARRAY -> array(subplan, rows(Integer.MAX_VALUE, bound, heap), bound);
        case ANY, ALL -> {
          var collector =
              new CandidateCollector(subplan.plan(), requireNonNull(test), heap, bound, files);
          if (byRows) {
            runByRows(bound, collector::add);
          } else {
            Streams.drainUntilDeclined(
                inner -> Sources.open(subplan.plan(), inner), bound, collector);
          }
          yield collector.finish();
        }
      };
    }

    private List<@Nullable Object[]> rows(int most, QueryContext bound, HeapCharge heap) {
      List<@Nullable Object[]> rows = new ArrayList<>();
      Predicate<@Nullable Object[]> keep =
          row -> {
            rows.add(row);
            heap.add(HeapCharge.estimate(row));
            return rows.size() < most;
          };
      if (byRows) {
        runByRows(bound, keep);
      } else {
        RowPlan.open(subplan.plan(), bound, keep);
      }
      return rows;
    }
  }

  static @Nullable Object[] evaluateAll(List<Evaluator> evaluators, @Nullable Object[] row) {
    @Nullable Object[] values = new Object[evaluators.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = evaluators.get(i).evaluate(row);
    }
    return values;
  }

  private static @Nullable Object scalar(List<@Nullable Object[]> rows) {
    if (rows.size() > 1) {
      throw new PagewiseException(
          SqlState.CARDINALITY_VIOLATION,
          "more than one row returned by a subquery used as an expression");
    }
    return rows.isEmpty() ? null : rows.getFirst()[0];
  }

  private static Object array(
      Expr.Subplan subplan, List<@Nullable Object[]> rows, QueryContext context) {
    List<@Nullable Object> values = new ArrayList<>(rows.size());
    rows.forEach(row -> values.add(row[0]));
    return new CollectedArrays(subplan.plan().types().getFirst(), subplan.type(), context.types())
        .of(values);
  }

  @Override
  public void close() {
    memos.values().forEach(SubplanMemo::close);
    files.close();
  }
}

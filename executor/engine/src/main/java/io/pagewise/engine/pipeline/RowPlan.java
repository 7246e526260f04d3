package io.pagewise.engine.pipeline;

import io.pagewise.engine.aggregate.RowGrouping;
import io.pagewise.engine.compile.Evaluator;
import io.pagewise.engine.compile.Interpreter;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.row.BoxedOrder;
import io.pagewise.engine.runtime.HeapCharge;
import io.pagewise.engine.runtime.NodeStats;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.stream.Limiter;
import io.pagewise.engine.stream.SetCalls;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Runs a correlated plan that reads no table, such as one over a document's elements, a row at a
/// time. Such a plan has a few rows in each run, and opening its operators would cost far more than
/// they do. It gives up for good on a run of many rows. For one worker.
final class RowPlan {
  private static final int MOST_ROWS = 2048;
  private static final long MOST_HELD_BYTES = 1 << 20;
  private static final @Nullable Object[] NO_ROW = {};

  /// Gives its rows to `out`, which may keep them, and returns false if that declined one.
  private interface Step {
    boolean produce(Predicate<@Nullable Object[]> out);
  }

  private final QueryContext context;
  private final Map<Integer, @Nullable Object[]> cells = new HashMap<>();
  private final List<Integer> outerSlots;
  private final List<Counted> steps = new ArrayList<>();
  private final Step top;
  private boolean overflowed;
  private boolean retired;

  private RowPlan(PlanNode plan, List<Integer> outerSlots, QueryContext context) {
    this.context = context;
    this.outerSlots = outerSlots;
    outerSlots.forEach(slot -> cells.put(slot, new Object[1]));
    top = step(plan);
  }

  /// Null if the plan has any other operator, or would show that a run was begun twice.
  ///
  /// @param bound has the variables of some run
  static @Nullable RowPlan of(PlanNode plan, QueryContext bound) {
    if (!serves(plan)) {
      return null;
    }
    var inputs = new PlanInputs(plan);
    return inputs.isVolatile() || inputs.hasSubquery()
        ? null
        : new RowPlan(plan, inputs.slotsBoundIn(bound), bound.withoutStop());
  }

  private static boolean serves(PlanNode node) {
    boolean known =
        switch (node) {
          case PlanNode.Values _, PlanNode.Filter _, PlanNode.Project _, PlanNode.ProjectSet _ ->
              true;
          case PlanNode.Sort _ -> true;
          case PlanNode.Lateral lateral -> streams(lateral.right());
          case PlanNode.Limit limit -> limit.ties().isEmpty();
          case PlanNode.Aggregate aggregate -> RowGrouping.serves(aggregate);
          default -> false;
        };
    return known && node.inputs().stream().allMatch(RowPlan::serves);
  }

  /// A step that holds rows may overflow, which it must not do once a row has gone out.
  private static boolean streams(PlanNode node) {
    return !(node instanceof PlanNode.Sort || node instanceof PlanNode.Aggregate)
        && node.inputs().stream().allMatch(RowPlan::streams);
  }

  /// Gives `out` the rows for the variables of `bound`, until it declines. If this returns false,
  /// it has given none, and the plan must be opened.
  boolean run(QueryContext bound, Predicate<@Nullable Object[]> out) {
    if (retired) {
      return false;
    }
    bound.checkCancelled();
    long start = System.nanoTime();
    for (int slot : outerSlots) {
      cell(slot)[0] = bound.variable(slot);
    }
    top.produce(out);
    if (overflowed) {
      retired = true;
      return false;
    }
    long nanos = System.nanoTime() - start;
    for (Counted step : steps) {
      retired |= step.rows > MOST_ROWS;
      step.report(nanos);
    }
    return true;
  }

  boolean isRetired() {
    return retired;
  }

  private @Nullable Object[] cell(int slot) {
    return cells.computeIfAbsent(slot, _ -> new Object[1]);
  }

  /// Keeps a node's figures for one run.
  private static final class Counted implements Step {
    private final Step step;
    private final NodeStats stats;
    private long rows;
    private int loops;

    Counted(Step step, NodeStats stats) {
      this.step = step;
      this.stats = stats;
    }

    @Override
    public boolean produce(Predicate<@Nullable Object[]> out) {
      loops++;
      return step.produce(
          row -> {
            rows++;
            return out.test(row);
          });
    }

    void report(long nanos) {
      stats.addRows(rows);
      stats.addLoops(loops, nanos);
      rows = 0;
      loops = 0;
    }
  }

  private Step step(PlanNode node) {
    Step step =
        switch (node) {
          case PlanNode.Values values -> values(values);
          case PlanNode.Filter filter -> filter(filter);
          case PlanNode.Project project -> project(project);
          case PlanNode.ProjectSet set -> projectSet(set);
          case PlanNode.Limit limit -> limit(limit);
          case PlanNode.Lateral lateral -> lateral(lateral);
          case PlanNode.Sort sort -> sort(sort);
          case PlanNode.Aggregate aggregate ->
              afterAll(aggregate.input(), new RowGrouping(aggregate, context)::apply);
          default -> throw new IllegalArgumentException("no step for " + node);
        };
    steps.add(new Counted(step, context.stats(node)));
    return steps.getLast();
  }

  private Evaluator prepare(Expr expr) {
    return Interpreter.prepare(expr, context, cells);
  }

  private Evaluator prepareCount(@Nullable Expr count) {
    return count == null ? _ -> null : prepare(count);
  }

  private List<Evaluator> prepareAll(List<Expr> exprs) {
    return exprs.stream().map(this::prepare).toList();
  }

  private Step values(PlanNode.Values node) {
    List<List<Evaluator>> rows = node.rows().stream().map(this::prepareAll).toList();
    return out -> {
      for (List<Evaluator> row : rows) {
        if (!out.test(Subplans.evaluateAll(row, NO_ROW))) {
          return false;
        }
      }
      return true;
    };
  }

  private Step filter(PlanNode.Filter node) {
    Step input = step(node.input());
    Evaluator condition = prepare(node.condition());
    return out ->
        input.produce(row -> !Boolean.TRUE.equals(condition.evaluate(row)) || out.test(row));
  }

  private Step project(PlanNode.Project node) {
    Step input = step(node.input());
    List<Evaluator> outputs = prepareAll(node.outputs());
    return out -> input.produce(row -> out.test(Subplans.evaluateAll(outputs, row)));
  }

  private Step projectSet(PlanNode.ProjectSet node) {
    Step input = step(node.input());
    var calls = new SetCalls(node.calls(), this::prepare, context);
    int width = node.types().size();
    return out ->
        input.produce(
            row -> {
              Iterator<?>[] sets = calls.open(row);
              for (long ordinal = 1; SetCalls.anyHasNext(sets); ordinal++) {
                if (ordinal % MOST_ROWS == 0) {
                  context.checkCancelled();
                }
                @Nullable Object[] wider = Arrays.copyOf(row, width);
                for (int i = 0; i < sets.length; i++) {
                  wider[row.length + i] = sets[i].hasNext() ? sets[i].next() : null;
                }
                if (node.ordinality()) {
                  wider[width - 1] = ordinal;
                }
                if (!out.test(wider)) {
                  return false;
                }
              }
              return true;
            });
  }

  private Step limit(PlanNode.Limit node) {
    Step input = step(node.input());
    Evaluator offset = prepareCount(node.offset());
    Evaluator count = prepareCount(node.count());
    return out -> {
      var page = new Page(offset.evaluate(NO_ROW), count.evaluate(NO_ROW), out);
      if (page.toEmit > 0) {
        input.produce(page);
      }
      return page.wanted;
    };
  }

  private static final class Page implements Predicate<@Nullable Object[]> {
    private final Predicate<@Nullable Object[]> out;
    private long toSkip;
    long toEmit;
    boolean wanted = true;

    Page(@Nullable Object offset, @Nullable Object count, Predicate<@Nullable Object[]> out) {
      this.out = out;
      toSkip = offset instanceof Long rows ? rows : 0;
      toEmit = count instanceof Long rows ? rows : Long.MAX_VALUE;
      Limiter.check(toSkip, toEmit);
    }

    @Override
    public boolean test(@Nullable Object[] row) {
      if (toSkip > 0) {
        toSkip--;
        return true;
      }
      wanted = out.test(row);
      return wanted && --toEmit > 0;
    }
  }

  private Step lateral(PlanNode.Lateral node) {
    Step left = step(node.left());
    List<Evaluator> arguments = prepareAll(node.arguments());
    List<@Nullable Object[]> own = node.slots().stream().map(this::cell).toList();
    Step right = step(node.right());
    var pairing =
        new Pairing(node, node.condition() == null ? _ -> true : prepare(node.condition()));
    return out ->
        left.produce(
            row -> {
              for (int i = 0; i < own.size(); i++) {
                own.get(i)[0] = arguments.get(i).evaluate(row);
              }
              return pairing.join(row, right::produce, pair -> out.test(pair.clone()));
            });
  }

  private Step sort(PlanNode.Sort node) {
    Comparator<@Nullable Object[]> order =
        BoxedOrder.ofRows(node.keys(), node.types(), context.types());
    Evaluator limit = prepareCount(node.limit());
    return afterAll(
        node.input(),
        rows -> {
          rows.sort(order);
          return limit.evaluate(NO_ROW) instanceof Long most
              ? rows.subList(0, Math.clamp(most, 0, rows.size()))
              : rows;
        });
  }

  /// A step that needs all of its input first, and so has given no row if that proves too much.
  private Step afterAll(PlanNode source, UnaryOperator<List<@Nullable Object[]>> finish) {
    Step input = step(source);
    return out -> {
      List<@Nullable Object[]> rows = new ArrayList<>();
      long[] bytes = {0};
      input.produce(
          row -> {
            rows.add(row);
            bytes[0] += HeapCharge.estimate(row);
            overflowed |= rows.size() > MOST_ROWS || bytes[0] > MOST_HELD_BYTES;
            return !overflowed;
          });
      if (overflowed) {
        return false;
      }
      for (@Nullable Object[] row : finish.apply(rows)) {
        if (!out.test(row)) {
          return false;
        }
      }
      return true;
    };
  }
}

package io.pagewise.engine.pipeline;

import io.pagewise.engine.aggregate.RowGrouping;
import io.pagewise.engine.compile.Evaluator;
import io.pagewise.engine.compile.Interpreter;
import io.pagewise.engine.index.RepeatedSearch;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.row.BoxedOrder;
import io.pagewise.engine.runtime.HeapCharge;
import io.pagewise.engine.runtime.NodeStats;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.stream.BoxedSets;
import io.pagewise.engine.stream.Limiter;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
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

/// The operators of a [RowPlan], on boxed rows. For one worker.
final class RowSteps implements AutoCloseable {
  private static final int MOST_HELD_ROWS = 2048;
  private static final long MOST_HELD_BYTES = 1 << 20;
  private static final @Nullable Object[] NO_ROW = {};

  private final QueryContext context;
  private final Map<Integer, @Nullable Object[]> cells = new HashMap<>();
  private final List<Integer> outerSlots;
  private final List<Counted> steps = new ArrayList<>();
  private final Resources searches = new Resources();
  private final RowStep top;
  private QueryContext bound;
  private boolean overflowed;

  /// @param outerSlots the variables that the plan reads and does not bind itself
  RowSteps(PlanNode plan, List<Integer> outerSlots, QueryContext context) {
    this.context = context;
    this.bound = context;
    this.outerSlots = outerSlots;
    outerSlots.forEach(this::cell);
    top = step(plan);
  }

  static boolean serves(PlanNode node) {
    boolean known =
        switch (node) {
          case PlanNode.Values _,
              PlanNode.Filter _,
              PlanNode.Project _,
              PlanNode.ProjectSet _,
              PlanNode.Gather _,
              PlanNode.Sort _ ->
              true;
          case IndexScan scan -> RepeatedSearch.serves(scan);
          case PlanNode.Lateral lateral -> streams(lateral.right());
          case PlanNode.Append append -> streams(append);
          case PlanNode.Limit limit -> limit.ties().isEmpty();
          case PlanNode.Aggregate aggregate -> RowGrouping.serves(aggregate);
          default -> false;
        };
    return known && node.inputs().stream().allMatch(RowSteps::serves);
  }

  /// A step that holds rows may overflow, which it must not do once a row has gone out.
  private static boolean streams(PlanNode node) {
    return !(node instanceof PlanNode.Sort || node instanceof PlanNode.Aggregate)
        && node.inputs().stream().allMatch(RowSteps::streams);
  }

  /// Gives `out` the rows for these variables, and returns the most rows that any step made.
  long run(QueryContext variables, Predicate<@Nullable Object[]> out) {
    variables.checkCancelled();
    long start = System.nanoTime();
    bound = variables;
    overflowed = false;
    for (int slot : outerSlots) {
      cell(slot)[0] = variables.variable(slot);
    }
    top.produce(out);
    long nanos = System.nanoTime() - start;
    long most = 0;
    for (Counted step : steps) {
      most = Math.max(most, step.rows);
      step.endRun(!overflowed, nanos);
    }
    return most;
  }

  /// Whether the last run ended, with no row given, as a step would have had to hold too many.
  boolean overflowed() {
    return overflowed;
  }

  private @Nullable Object[] cell(int slot) {
    return cells.computeIfAbsent(slot, _ -> new Object[1]);
  }

  /// Keeps a node's figures for one run.
  private static final class Counted implements RowStep {
    private final RowStep step;
    private final NodeStats stats;
    private long rows;
    private int loops;

    Counted(RowStep step, NodeStats stats) {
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

    void endRun(boolean counts, long nanos) {
      if (counts && loops > 0) {
        stats.addRows(rows);
        stats.addLoops(loops, nanos);
      }
      rows = 0;
      loops = 0;
    }
  }

  private RowStep step(PlanNode node) {
    RowStep step =
        switch (node) {
          case PlanNode.Values values -> values(values);
          case PlanNode.Gather gather -> step(gather.input());
          case IndexScan scan -> new Search(scan);
          case PlanNode.Append append -> append(append);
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

  private RowStep values(PlanNode.Values node) {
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

  private final class Search implements RowStep, BatchConsumer {
    private final IndexScan scan;
    private @Nullable RepeatedSearch search;
    private Predicate<@Nullable Object[]> out = _ -> false;
    private boolean wanted;

    Search(IndexScan scan) {
      this.scan = scan;
    }

    @Override
    public boolean produce(Predicate<@Nullable Object[]> rows) {
      if (search == null) {
        search = searches.add(new RepeatedSearch(scan, bound.withoutStop(), this));
      }
      out = rows;
      wanted = true;
      search.run(bound);
      return wanted;
    }

    @Override
    public boolean accept(Batch batch) {
      wanted = RowPlan.emit(batch, out);
      return wanted;
    }
  }

  private RowStep append(PlanNode.Append node) {
    List<RowStep> inputs = node.inputs().stream().map(this::step).toList();
    return (Predicate<@Nullable Object[]> out) -> {
      for (RowStep input : inputs) {
        if (!input.produce(out)) {
          return false;
        }
      }
      return true;
    };
  }

  private RowStep filter(PlanNode.Filter node) {
    RowStep input = step(node.input());
    Evaluator condition = prepare(node.condition());
    return out ->
        input.produce(row -> !Boolean.TRUE.equals(condition.evaluate(row)) || out.test(row));
  }

  private RowStep project(PlanNode.Project node) {
    RowStep input = step(node.input());
    List<Evaluator> outputs = prepareAll(node.outputs());
    return out -> input.produce(row -> out.test(Subplans.evaluateAll(outputs, row)));
  }

  private RowStep projectSet(PlanNode.ProjectSet node) {
    RowStep input = step(node.input());
    var calls = new BoxedSets(node.calls(), this::prepare, context);
    int width = node.types().size();
    return out ->
        input.produce(
            row -> {
              Iterator<?>[] sets = calls.open(row);
              for (long ordinal = 1; BoxedSets.anyHasNext(sets); ordinal++) {
                if (ordinal % Batch.CAPACITY == 0) {
                  bound.checkCancelled();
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

  private RowStep limit(PlanNode.Limit node) {
    RowStep input = step(node.input());
    Evaluator offset = prepareCount(node.offset());
    Evaluator count = prepareCount(node.count());
    return (Predicate<@Nullable Object[]> out) -> {
      var page = new Page(offset.evaluate(NO_ROW), count.evaluate(NO_ROW), out);
      if (page.toEmit > 0) {
        input.produce(page::take);
      }
      return page.wanted;
    };
  }

  private static final class Page {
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

    boolean take(@Nullable Object[] row) {
      if (toSkip > 0) {
        toSkip--;
        return true;
      }
      wanted = out.test(row);
      return wanted && --toEmit > 0;
    }
  }

  private RowStep lateral(PlanNode.Lateral node) {
    RowStep left = step(node.left());
    List<Evaluator> arguments = prepareAll(node.arguments());
    List<@Nullable Object[]> own = node.slots().stream().map(this::cell).toList();
    RowStep right = step(node.right());
    var pairing =
        new Pairing(node, node.condition() == null ? _ -> true : prepare(node.condition()));
    return out ->
        left.produce(
            row -> {
              @Nullable Object[] values = Subplans.evaluateAll(arguments, row);
              for (int i = 0; i < values.length; i++) {
                own.get(i)[0] = values[i];
              }
              QueryContext outer = bound;
              bound = outer.bind(node.slots(), values);
              boolean wanted = pairing.join(row, right, pair -> out.test(pair.clone()));
              bound = outer;
              return wanted;
            });
  }

  private RowStep sort(PlanNode.Sort node) {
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
  private RowStep afterAll(PlanNode source, UnaryOperator<List<@Nullable Object[]>> finish) {
    RowStep input = step(source);
    return out -> {
      List<@Nullable Object[]> rows = new ArrayList<>();
      long[] bytes = {0};
      input.produce(
          row -> {
            rows.add(row);
            bytes[0] += HeapCharge.estimate(row);
            overflowed |= rows.size() > MOST_HELD_ROWS || bytes[0] > MOST_HELD_BYTES;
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

  @Override
  public void close() {
    searches.close();
  }
}

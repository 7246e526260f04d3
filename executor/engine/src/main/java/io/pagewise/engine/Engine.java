package io.pagewise.engine;

import io.pagewise.engine.cache.ColumnCache;
import io.pagewise.engine.exchange.ExchangeFile;
import io.pagewise.engine.exchange.ExchangeWriter;
import io.pagewise.engine.pipeline.Sources;
import io.pagewise.engine.pipeline.Subplans;
import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.Facilities;
import io.pagewise.engine.runtime.Failures;
import io.pagewise.engine.runtime.MemoryBudget;
import io.pagewise.engine.runtime.PlanRunner;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Scheduler;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.engine.runtime.Streams;
import io.pagewise.engine.runtime.TempSpace;
import io.pagewise.engine.scan.UnknownColumns;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.memory.DiskQuota;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Runs plans, on threads and memory that all queries share.
public final class Engine implements PlanRunner, AutoCloseable {
  private final EngineOptions options;
  private final Facilities facilities;

  public Engine(EngineOptions options) {
    this(options, DiskQuota.unlimited());
  }

  public Engine(EngineOptions options, DiskQuota quota) {
    this.options = options;
    MemoryBudget memory = new MemoryBudget(options.memoryBytes());
    var cache = new ColumnCache(memory.cacheAllocator(), options.cacheBytes());
    memory.reclaimFrom(cache::release);
    facilities =
        new Facilities(
            new Scheduler(options.threads()),
            memory,
            cache,
            new TempSpace(options.tempDirectory(), quota),
            Subplans::prepare);
  }

  public EngineOptions options() {
    return options;
  }

  public MemoryBudget memory() {
    return facilities.memory();
  }

  /// Begins a query. The caller closes it, after [#run] has returned.
  public QueryContext newQuery(
      Catalog catalog, SessionState session, List<@Nullable Object> parameters) {
    return QueryContext.open(catalog, session, parameters, facilities);
  }

  /// Runs a plan to its end, or until `out` declines. The calling thread is one of the workers.
  ///
  /// `out` is called by one thread at a time, not always the caller's. It may block, which holds
  /// this query back and no other.
  public void run(PlanNode plan, QueryContext context, BatchConsumer out) {
    drain(plan, context, batch -> facilities.scheduler().blocking(() -> out.accept(batch)));
  }

  public TempSpace tempSpace() {
    return facilities.tempSpace();
  }

  /// Runs one task of a stage. See [ExchangeWriter#write].
  public ExchangeFile write(Exchange exchange, int partitions, int task, QueryContext context) {
    var written = new ArrayList<ExchangeFile>(1);
    work(
        exchange.input(),
        context,
        () -> written.add(ExchangeWriter.write(exchange, partitions, task, context)));
    return written.getFirst();
  }

  private static void drain(PlanNode plan, QueryContext context, BatchConsumer out) {
    work(
        plan,
        context,
        () -> {
          UnknownColumns.checkResult(plan, context);
          Streams.drainUntilDeclined(inner -> Sources.open(plan, inner), context, out);
        });
  }

  private static void work(PlanNode plan, QueryContext context, Runnable running) {
    try {
      context.work(
          () -> {
            context.checkCancelled();
            running.run();
          });
    } catch (RuntimeException | VirtualMachineError e) {
      Optional<PagewiseException> error = Failures.translate(e);
      if (error.isPresent()) {
        throw UnknownColumns.explain(error.get(), plan, context);
      }
      throw e;
    }
  }

  /// Like [#run], but only the calling thread calls `out`. Helpers still feed sorts, aggregations
  /// and the right sides of joins.
  public void runOnCaller(PlanNode plan, QueryContext context, BatchConsumer out) {
    context.forbidFunnels();
    run(plan, context, out);
  }

  @Override
  public void runInside(
      QueryContext outer, PlanNode plan, List<@Nullable Object> parameters, BatchConsumer out) {
    try (QueryContext inner = outer.nested(parameters, facilities)) {
      inner.forbidFunnels();
      drain(plan, inner, out);
    }
  }

  @Override
  public int threads() {
    return options.threads();
  }

  @Override
  public void close() {
    facilities.scheduler().close();
    facilities.cache().close();
    facilities.memory().close();
  }
}

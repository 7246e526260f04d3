package io.pagewise.engine.runtime;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.cache.ColumnCache;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.TableHandle;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// One running query, seen from one place in its plan. It is immutable and safe for many threads:
/// [#bind] and its kin return another view of the same query. Close the first one only.
public final class QueryContext implements AutoCloseable {
  private final Execution execution;
  private final @Nullable Binding bindings;
  private final Share share;
  private final @Nullable Stop stop;

  private record Binding(List<Integer> slots, @Nullable Object[] values, @Nullable Binding outer) {}

  private QueryContext(
      Execution execution, @Nullable Binding bindings, Share share, @Nullable Stop stop) {
    this.execution = execution;
    this.bindings = bindings;
    this.share = share;
    this.stop = stop;
  }

  public static QueryContext open(
      Catalog catalog,
      SessionState session,
      List<@Nullable Object> parameters,
      Facilities facilities) {
    return new QueryContext(
        new Execution(catalog, session, parameters, facilities, null), null, Share.WHOLE, null);
  }

  /// A context for evaluating expressions without subqueries. It has no memory or threads, and need
  /// not be closed.
  public static QueryContext forConstants(
      Catalog catalog, SessionState session, List<@Nullable Object> parameters) {
    return new QueryContext(
        new Execution(catalog, session, parameters, null, null), null, Share.WHOLE, null);
  }

  /// Begins a query that a function of this one runs. It is cancelled with this one, but may fail
  /// alone.
  public QueryContext nested(List<@Nullable Object> parameters, Facilities facilities) {
    return new QueryContext(
        new Execution(catalog(), session(), parameters, facilities, outermost().execution),
        null,
        Share.WHOLE,
        null);
  }

  /// The statement's own query, as it began.
  public QueryContext outermost() {
    return new QueryContext(
        execution.outermost == null ? execution : execution.outermost, null, Share.WHOLE, null);
  }

  /// False in a context [#forConstants].
  public boolean hasMemory() {
    return execution.hasMemory();
  }

  public Catalog catalog() {
    return execution.catalog;
  }

  /// The catalog through which a scan finds its table, which may be another snapshot's.
  public Catalog catalog(TableHandle table) {
    return execution.catalog(table);
  }

  /// Tells the scans that the query has stood still, as a cursor does, so that their files may have
  /// changed under them.
  public void resume() {
    execution.resumptions.incrementAndGet();
  }

  public int resumptions() {
    return execution.resumptions.get();
  }

  public Types types() {
    return execution.catalog.types();
  }

  public SessionState session() {
    return execution.session;
  }

  /// This query's child of the engine's allocator. A failed allocation ends the query with 53200.
  public BufferAllocator allocator() {
    return execution.allocator();
  }

  /// The most native memory that this query has held.
  public long peakMemory() {
    return allocator().getPeakMemoryAllocation();
  }

  public MemoryBudget memory() {
    return execution.facilities().memory();
  }

  public ColumnCache cache() {
    return execution.facilities().cache();
  }

  public Scheduler scheduler() {
    return execution.facilities().scheduler();
  }

  public int threads() {
    return scheduler().threads();
  }

  public TempSpace tempSpace() {
    return execution.facilities().tempSpace();
  }

  public List<@Nullable Object> parameters() {
    return execution.parameters;
  }

  /// The value of `$(index + 1)`.
  public @Nullable Object parameter(int index) {
    return execution.parameters.get(index);
  }

  public @Nullable Object variable(int slot) {
    for (Binding binding = bindings; binding != null; binding = binding.outer()) {
      int index = binding.slots().indexOf(slot);
      if (index >= 0) {
        return binding.values()[index];
      }
    }
    throw new IllegalStateException("variable " + slot + " is not bound");
  }

  public boolean isBound(int slot) {
    for (Binding binding = bindings; binding != null; binding = binding.outer()) {
      if (binding.slots().contains(slot)) {
        return true;
      }
    }
    return false;
  }

  /// Adds variables. `values` is not copied.
  public QueryContext bind(List<Integer> slots, @Nullable Object[] values) {
    return new QueryContext(execution, new Binding(slots, values, bindings), share, stop);
  }

  /// The part of its splits that a leaf opened with this context reads.
  public Share share() {
    return share;
  }

  public QueryContext withShare(Share part) {
    return part.equals(share) ? this : new QueryContext(execution, bindings, part, stop);
  }

  /// A stop for a part of the plan, to be given to [#until].
  public Stop newStop() {
    return new Stop(stop);
  }

  /// For what outlives the part of the plan that opens it.
  public QueryContext withoutStop() {
    return new QueryContext(execution, bindings, share, null);
  }

  public QueryContext until(Stop inner) {
    return new QueryContext(execution, bindings, share, inner);
  }

  /// Throws if the work at hand should end, and lets other queries have their turn. Call it about
  /// once a batch, in any loop that may run long, and never catch what it throws.
  public void checkCancelled() {
    execution.poll();
    if (stop != null) {
      stop.check();
    }
  }

  /// The part of [#checkCancelled] that is cheap enough for each call of a function. It keeps the
  /// core, and heeds no [Stop].
  public void throwIfCancelled() {
    execution.throwIfCancelled();
  }

  /// Takes a lock that another worker may hold for long.
  public void acquire(Lock contended) {
    scheduler().acquire(contended, session());
  }

  /// Makes the query fail with `reason` soon. Any thread may call it; the first reason stands.
  public void cancel(PagewiseException reason) {
    execution.cancellation.compareAndSet(null, reason);
  }

  /// Names who serves the plan's exchanges. Call it before the plan runs.
  public void delegateTo(Delegate delegate) {
    execution.delegate = delegate;
  }

  public Delegate delegate() {
    return requireNonNull(execution.delegate, "only a node of a cluster can run an exchange");
  }

  /// From now on, where one stream is needed, it is read by the thread that needs it alone.
  public void forbidFunnels() {
    execution.funnels = false;
  }

  boolean allowsFunnels() {
    return execution.funnels && threads() > 1;
  }

  /// The figures of a node, by its identity.
  public NodeStats stats(PlanNode node) {
    return execution.stats(node);
  }

  /// The query's one object of a class, made on first use and closed with the query.
  public <T> T attachment(Class<T> type, Supplier<T> maker) {
    return execution.attachment(type, maker);
  }

  /// Makes a subquery ready to run on many rows. Variables that its arguments and test read must be
  /// bound in this context.
  public SubplanRunner.Prepared prepareSubplan(Expr.Subplan subplan) {
    return execution.facilities().subplans().prepare(subplan, this);
  }

  /// The value of a subquery for one row.
  public @Nullable Object evaluateSubplan(Expr.Subplan subplan, @Nullable Object[] row) {
    return prepareSubplan(subplan).evaluate(row);
  }

  /// Runs `work` on this thread as one of the query's workers. While it waits for the bytes of a
  /// file it gives up its core, and cancelling the query ends the wait.
  public void work(Runnable work) {
    Stoppable.onBehalfOf(
        execution,
        () -> {
          scheduler().work(work);
          return true;
        });
  }

  /// Runs `work` on up to `workers` threads, this one among them, and waits for them. Helpers that
  /// have not begun when this thread is done stay away. A failure cancels the query.
  public void inParallel(int workers, Runnable work) {
    int granted = workers == 1 ? 1 : scheduler().workersFor(workers);
    if (granted == 1) {
      work.run();
    } else {
      new Crew(scheduler(), () -> work(work), this::abort, session()::attend).run(granted);
    }
  }

  private void abort(Throwable failure) {
    if (!(failure instanceof Stop.Signal)) {
      cancel(
          Failures.translate(failure)
              .orElseGet(
                  () ->
                      new PagewiseException(
                          SqlState.INTERNAL_ERROR, "a worker failed: " + failure, failure)));
    }
  }

  /// Frees what the query holds. No plan may be running.
  @Override
  public void close() {
    execution.resources.close();
  }
}

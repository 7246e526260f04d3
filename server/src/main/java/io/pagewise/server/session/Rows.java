package io.pagewise.server.session;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.optimizer.Plan;
import io.pagewise.server.format.Column;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The rows of one execution of a plan, which the session's thread fetches as it needs them.
///
/// The engine pushes batches, so it runs on a producer thread that lends each batch and waits until
/// it has been read. That is the back-pressure, and how a cursor pauses. Meanwhile the session's
/// thread watches its client. A quick serial plan that is read to its end skips all that.
final class Rows implements AutoCloseable {
  private final Session session;
  private final Plan plan;
  private final List<Column> columns;
  private final List<@Nullable Object> parameters;
  private final @Nullable CompiledQuery query;
  private @Nullable QueryContext context;
  private long position;
  private int nextRow;
  private volatile @Nullable Batch lent;
  private volatile @Nullable Throwable failure;
  private volatile boolean finished;
  private volatile boolean closed;

  /// @param query what to tell how long it took, or null for rows that are already known
  Rows(
      Session session,
      Plan plan,
      List<Column> columns,
      List<@Nullable Object> parameters,
      @Nullable CompiledQuery query) {
    this.session = session;
    this.plan = plan;
    this.columns = columns;
    this.parameters = parameters;
    this.query = query;
  }

  /// Rows of `text` values, such as those of SHOW.
  static Rows ofText(Session session, List<Column> columns, List<List<String>> rows) {
    List<TypeRef> types = columns.stream().map(column -> column.type().ref()).toList();
    List<List<Expr>> values =
        rows.stream()
            .map(
                row ->
                    IntStream.range(0, types.size())
                        .<Expr>mapToObj(i -> new Expr.Constant(row.get(i), types.get(i)))
                        .toList())
            .toList();
    var plan =
        new Plan(
            new PlanNode.Values(values, types),
            Map.of(),
            Map.of(),
            false,
            session.context().catalog(),
            0);
    return new Rows(session, plan, columns, List.of(), null);
  }

  List<Column> columns() {
    return columns;
  }

  /// How many rows have been fetched.
  long position() {
    return position;
  }

  boolean finished() {
    return finished;
  }

  /// The statistics of the execution, once it has begun.
  QueryContext context() {
    return requireNonNull(context);
  }

  /// Hands up to `limit` more rows to `sink`, or skips them if it is null. Returns their number.
  long fetch(long limit, @Nullable ResultSink sink) {
    long before = position;
    if (context == null) {
      QueryContext started = session.newQuery(plan.catalog(), parameters);
      context = started;
      if (limit == Long.MAX_VALUE
          && (query == null || query.quick(plan))
          && isSerial(plan.root())) {
        runHere(started, sink);
        return position;
      }
      session.context().instance().producers().execute(() -> produce(started));
    } else {
      session.context().instance().history().checkUnchanged();
      context.resume();
    }
    session.watch(context);
    while (position - before < limit) {
      Batch batch = awaitBatch();
      if (batch == null) {
        break;
      }
      int end = nextRow + (int) Math.min(batch.size() - nextRow, limit - (position - before));
      if (sink != null) {
        sink.rows(batch, nextRow, end);
      }
      position += end - nextRow;
      nextRow = end;
      if (end == batch.size()) {
        giveBack();
      }
    }
    return position - before;
  }

  /// Whether nothing is lost if only the calling thread hands over batches.
  private static boolean isSerial(PlanNode node) {
    if (node instanceof PlanNode.Aggregate aggregate
        && aggregate.keys() == 0
        && aggregate.phase() != PlanNode.Phase.PARTIAL) {
      return true;
    }
    for (PlanNode input : node.inputs()) {
      if (!isSerial(input)) {
        return false;
      }
    }
    return !(node instanceof PlanNode.Gather || node instanceof Exchange);
  }

  private void runHere(QueryContext started, @Nullable ResultSink sink) {
    try {
      run(
          started,
          true,
          batch -> {
            if (sink != null) {
              sink.rows(batch, 0, batch.size());
            }
            position += batch.size();
            return true;
          });
    } finally {
      finished = true;
    }
  }

  private void run(QueryContext started, boolean here, BatchConsumer consumer) {
    long start = System.nanoTime();
    try (started) {
      Instance instance = session.context().instance();
      if (here) {
        instance.engine().runOnCaller(plan.root(), started, consumer);
      } else {
        instance.engine().run(plan.root(), started, consumer);
      }
    } finally {
      if (query != null) {
        query.ranFor(System.nanoTime() - start);
      }
    }
  }

  private void produce(QueryContext started) {
    try {
      run(started, false, this::lend);
    } catch (Throwable e) {
      failure = e;
    } finally {
      finished = true;
      session.client().wake();
    }
  }

  private synchronized boolean lend(Batch batch) {
    lent = batch;
    session.client().wake();
    while (lent != null && !closed) {
      try {
        wait();
      } catch (InterruptedException e) {
        throw new IllegalStateException(
            "queries stop on their cancel flag, never on an interrupt", e);
      }
    }
    return !closed;
  }

  private synchronized void giveBack() {
    nextRow = 0;
    lent = null;
    notifyAll();
  }

  /// The batch to read from, or null at the end.
  private @Nullable Batch awaitBatch() {
    session.context().checkCancelled();
    if (closed) {
      throw Portal.spent();
    }
    while (lent == null && !finished) {
      session.client().await();
    }
    if (failure != null) {
      throw Errors.of(failure);
    }
    return lent;
  }

  /// Stops the execution. Its producer frees the buffers as it unwinds.
  @Override
  public synchronized void close() {
    closed = true;
    if (context != null && !finished) {
      context.cancel(new PagewiseException(SqlState.QUERY_CANCELED, "the portal was closed"));
    }
    notifyAll();
  }
}

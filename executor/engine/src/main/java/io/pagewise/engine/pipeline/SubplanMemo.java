package io.pagewise.engine.pipeline;

import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.HeapCharge;
import io.pagewise.engine.runtime.QueryContext;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/// The results of one subquery, by the variables that it reads. Workers share it.
///
/// One that reads none runs once, while other workers wait. One that does is remembered until a
/// part of the memory limit is full, and then all is forgotten; if it is volatile, it runs each
/// time.
final class SubplanMemo implements AutoCloseable {
  private static final int LIMIT_FRACTION = 32;
  private static final long MOST_BYTES = 32 << 20;
  private static final int ENTRY_BYTES = 96;

  private final PlanInputs inputs;
  private final long budget;
  private final HeapCharge kept;
  private final Lock once = new ReentrantLock();
  private final ConcurrentMap<List<@Nullable Object>, Optional<Object>> results =
      new ConcurrentHashMap<>();

  /// Runs the subquery, charging what its result keeps.
  interface Run {
    @Nullable Object run(HeapCharge heap);
  }

  SubplanMemo(PlanNode plan, QueryContext context) {
    this.inputs = new PlanInputs(plan);
    this.budget = Math.min(MOST_BYTES, context.memory().limit() / LIMIT_FRACTION);
    this.kept = new HeapCharge(context);
  }

  boolean readsTables() {
    return inputs.readsTables();
  }

  @Nullable Object get(QueryContext context, Run run) {
    List<@Nullable Object> key = inputs.key(context);
    Optional<Object> known = results.get(key);
    if (known != null) {
      return known.orElse(null);
    }
    if (!key.isEmpty()) {
      return compute(key, context, run);
    }
    context.acquire(once);
    try {
      known = results.get(key);
      return known != null ? known.orElse(null) : compute(key, context, run);
    } finally {
      once.unlock();
    }
  }

  private @Nullable Object compute(List<@Nullable Object> key, QueryContext context, Run run) {
    context.checkCancelled();
    Object result;
    long bytes;
    try (HeapCharge heap = new HeapCharge(context)) {
      result = run.run(heap);
      bytes = heap.bytes() + ENTRY_BYTES + HeapCharge.estimate(key.toArray());
    }
    if (key.isEmpty() || !inputs.isVolatile()) {
      remember(key, result, bytes);
    }
    return result;
  }

  private synchronized void remember(
      List<@Nullable Object> key, @Nullable Object result, long bytes) {
    if (kept.bytes() + bytes > budget) {
      results.clear();
      kept.close();
    }
    kept.add(bytes);
    results.put(key, Optional.ofNullable(result));
  }

  @Override
  public void close() {
    kept.close();
  }
}

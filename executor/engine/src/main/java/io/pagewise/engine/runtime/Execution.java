package io.pagewise.engine.runtime;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.TableHandle;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.source.file.Waits;
import io.pagewise.types.error.PagewiseException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// The state that all contexts of one query share.
final class Execution implements Waits.Waiter {
  final Catalog catalog;
  final SessionState session;
  final List<@Nullable Object> parameters;
  final @Nullable Execution outermost;
  final Resources resources = new Resources();
  final AtomicReference<@Nullable PagewiseException> cancellation = new AtomicReference<>();
  final BooleanSupplier cancelled = () -> cancellation() != null;

  volatile @Nullable Delegate delegate;
  volatile boolean funnels = true;
  final AtomicInteger resumptions = new AtomicInteger();

  private final @Nullable Facilities facilities;
  private final @Nullable BufferAllocator allocator;
  private final IdentityHashMap<PlanNode, NodeStats> stats = new IdentityHashMap<>();
  private final ConcurrentMap<Object, Object> attachments = new ConcurrentHashMap<>();
  private final ConcurrentMap<Long, Catalog> otherSnapshots = new ConcurrentHashMap<>();

  Execution(
      Catalog catalog,
      SessionState session,
      List<@Nullable Object> parameters,
      @Nullable Facilities facilities,
      @Nullable Execution outermost) {
    this.outermost = outermost;
    this.catalog = catalog;
    this.session = session;
    this.parameters = parameters;
    this.facilities = facilities;
    this.allocator =
        facilities == null ? null : resources.add(facilities.memory().newQueryAllocator());
  }

  /// Holds other snapshots to the end, since a scan may be opened again for every outer row.
  Catalog catalog(TableHandle table) {
    Catalog found = table.catalog(catalog);
    if (found != catalog) {
      otherSnapshots.putIfAbsent(found.position(), found);
    }
    return found;
  }

  Facilities facilities() {
    return requireNonNull(facilities, "a context for constants cannot run plans");
  }

  BufferAllocator allocator() {
    return requireNonNull(allocator, "a context for constants has no memory");
  }

  void poll() {
    if (facilities != null) {
      facilities.scheduler().poll(cancelled);
    }
    throwIfCancelled();
  }

  void throwIfCancelled() {
    // Constants are folded before there is a query to cancel.
    if (facilities == null || (outermost != null && !outermost.hasMemory())) {
      session.checkCancelled();
    } else {
      session.attend();
    }
    PagewiseException reason = cancellation();
    if (reason != null) {
      throw reason;
    }
  }

  @Override
  public void idle(Runnable wait) {
    facilities()
        .scheduler()
        .blocking(
            () -> {
              wait.run();
              return true;
            });
  }

  @Override
  public @Nullable PagewiseException cancellation() {
    PagewiseException own = cancellation.get();
    return own != null || outermost == null ? own : outermost.cancellation.get();
  }

  boolean hasMemory() {
    return allocator != null;
  }

  synchronized NodeStats stats(PlanNode node) {
    return stats.computeIfAbsent(node, _ -> new NodeStats());
  }

  <T> T attachment(Class<T> type, Supplier<T> maker) {
    Object found = attachments.get(type);
    if (found == null) {
      found = attachments.computeIfAbsent(type, _ -> own(maker.get()));
    }
    return type.cast(found);
  }

  private Object own(Object attachment) {
    return attachment instanceof AutoCloseable closeable ? resources.add(closeable) : attachment;
  }
}

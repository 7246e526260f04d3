package io.pagewise.server.monitor;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.pagewise.engine.runtime.MemoryBudget;
import io.pagewise.server.session.Instance;
import io.pagewise.server.session.Session;
import io.pagewise.server.wire.ServerEvents;
import io.pagewise.types.error.PagewiseException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/// Counts a server's events, and passes them on.
final class Metrics implements ServerEvents {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final ServerEvents next;
  private final Timer statements;

  Metrics(ServerEvents next) {
    this.next = next;
    Duration[] buckets =
        LongStream.of(1, 10, 100, 1000, 10_000, 100_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);
    statements =
        Timer.builder("pagewise.statements")
            .description("Statements that succeeded, with the time to send their rows")
            .serviceLevelObjectives(buckets)
            .register(registry);
    new JvmMemoryMetrics().bindTo(registry);
    new JvmThreadMetrics().bindTo(registry);
    new ProcessorMetrics().bindTo(registry);
  }

  void watch(Instance instance) {
    MemoryBudget memory = instance.engine().memory();
    gauge("pagewise.sessions", "Open sessions", () -> instance.sessions().size());
    gauge(
        "pagewise.sessions.active",
        "Sessions that are running a statement",
        () -> instance.sessions().stream().filter(Session::busy).count());
    gauge("pagewise.memory.limit.bytes", "The value of --memory", memory::limit);
    gauge("pagewise.memory.query.bytes", "Native memory that queries hold", memory::queryBytes);
    gauge(
        "pagewise.memory.query.peak.bytes",
        "The most that queries ever held together",
        memory::peakQueryBytes);
    gauge(
        "pagewise.temp.bytes",
        "The files in --temp-dir that count against --temp-limit",
        instance.history().quota()::used);
    gauge(
        "pagewise.memory.cache.bytes",
        "Native memory that the column cache holds",
        () -> memory.cacheAllocator().getAllocatedMemory());
  }

  void gauge(String name, String description, Supplier<Number> value) {
    Gauge.builder(name, value).description(description).register(registry);
  }

  String scrape() {
    return registry.scrape();
  }

  @Override
  public void statementRan(long nanoseconds) {
    statements.record(nanoseconds, TimeUnit.NANOSECONDS);
    next.statementRan(nanoseconds);
  }

  @Override
  public void statementFailed(int processId, PagewiseException error) {
    registry.counter("pagewise.statement.errors", "sqlstate", error.code()).increment();
    next.statementFailed(processId, error);
  }

  @Override
  public void connectionFailed(String peer, PagewiseException error) {
    registry.counter("pagewise.connection.errors", "sqlstate", error.code()).increment();
    next.connectionFailed(peer, error);
  }
}

package io.pagewise.cluster.stage;

import io.pagewise.cluster.task.Cancellation;
import io.pagewise.cluster.task.Member;
import io.pagewise.cluster.task.Outcome;
import io.pagewise.cluster.task.Portion;
import io.pagewise.cluster.task.RecordCodec;
import io.pagewise.cluster.task.Request;
import io.pagewise.cluster.task.Task;
import io.pagewise.cluster.work.Station;
import io.pagewise.engine.exchange.ExchangeFile;
import io.pagewise.engine.exchange.ExchangeReader;
import io.pagewise.engine.exchange.RowUnpacker;
import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.runtime.Delegate;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.runtime.Share;
import io.pagewise.engine.runtime.Streams;
import io.pagewise.engine.sort.Merging;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.types.codec.ValueKind;
import io.pagewise.types.error.PagewiseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One run of the stages below a gathering exchange.
///
/// A task's rows are passed on only when all of them are here, so none is ever taken back. Further
/// tasks start only while the reader keeps up.
public final class GatherRun implements AutoCloseable {
  /// Small partitions make small hash tables, and are quick to compute again.
  private static final long BYTES_PER_PARTITION = 8 << 20;

  private static final int MOST_PARTITIONS_PER_NODE = 8;

  private final String id = UUID.randomUUID().toString();
  private final Exchange gather;
  private final QueryContext context;
  private final Members members;
  private final Station station;
  private final Roster roster;
  private final int partitions;
  private final long reached;

  /// The executors that may hold rows of it, and how many outputs each.
  private final Map<Member, Integer> holders = new ConcurrentHashMap<>();

  private int outputs;

  private GatherRun(
      Exchange gather,
      QueryContext context,
      Members members,
      Station station,
      Consumer<String> log) {
    this.gather = gather;
    this.context = context;
    this.members = members;
    this.station = station;
    this.roster = new Roster(members, log);
    this.reached = station.reached();
    int nodes = roster.workers().size();
    this.partitions =
        nodes
            * Math.clamp(
                Math.ceilDiv(mostPartitionedBytes(gather) / nodes, BYTES_PER_PARTITION),
                1,
                MOST_PARTITIONS_PER_NODE);
  }

  private static long mostPartitionedBytes(Exchange exchange) {
    long own = exchange.kind().partitions() ? exchange.expectedBytes() : 0;
    return new Stage(exchange)
        .inputs().stream().mapToLong(GatherRun::mostPartitionedBytes).reduce(own, Math::max);
  }

  /// What serves the exchanges of a query on the coordinator.
  public static Delegate delegate(Members members, Station station, Consumer<String> log) {
    return (gather, context) ->
        Streams.single(
            out -> {
              try (var run = new GatherRun(gather, context, members, station, log)) {
                run.emit(out);
              }
            },
            () -> {});
  }

  private void emit(BatchConsumer out) {
    var sorted = new ArrayList<StageRun.Output>();
    Predicate<StageRun.Output> sink = output -> pass(output, out);
    List<StageRun.Output> rest =
        new StageRun(this, gather).complete(gather.order().isEmpty() ? sink : sorted::add);
    if (rest == null) {
      return;
    }
    if (gather.order().isEmpty()) {
      var _ = rest.stream().allMatch(sink);
    } else {
      sorted.addAll(rest);
      merge(sorted, out);
    }
  }

  private boolean pass(StageRun.Output output, BatchConsumer out) {
    var whole = new Portion(roster.self(), id, List.of(output.number()), 0, 0, 1, true);
    try (var unpacker = new RowUnpacker(gather.types(), context)) {
      return station
          .outputs()
          .read(
              whole,
              context.allocator(),
              rows -> {
                context.checkCancelled();
                return unpacker.emit(rows, out);
              });
    }
  }

  private void merge(List<StageRun.Output> sorted, BatchConsumer out) {
    try (var resources = new Resources()) {
      var streams = new ArrayList<Supplier<@Nullable Batch>>();
      for (StageRun.Output output : sorted) {
        streams.add(
            resources.add(
                    new ExchangeReader(
                        station.outputs().get(id, output.number()), gather.types(), context))
                ::next);
      }
      Merging.emit(streams, gather.types(), gather.order(), context, out);
    }
  }

  Task task(
      Attempt attempt, byte[] plan, Share share, int outputPartitions, List<Task.Input> inputs) {
    Catalog catalog = context.catalog();
    return new Task(
        roster.self().id(),
        id,
        attempt.output,
        attempt.task,
        catalog.position(),
        reached,
        catalog.system().database().name(),
        Task.Settings.of(context.session()),
        plan,
        share,
        outputPartitions,
        inputs);
  }

  /// What runs an attempt, and if its rows are gathered, brings them here. That never throws.
  Supplier<Outcome> prepare(Attempt attempt, Task task, Exchange exchange) {
    if (attempt.node.equals(roster.self())) {
      return () -> station.run(task, attempt.cancellation);
    }
    holders.merge(attempt.node, 1, Integer::sum);
    List<ValueKind> kinds = ExchangeFile.kindsOf(exchange.types(), context.types());
    byte[] request = RecordCodec.encode(task);
    return () -> {
      try {
        Outcome outcome =
            RecordCodec.decode(
                members.call(attempt.node, request, attempt.cancellation), Outcome.class);
        if (outcome.error() == null && exchange.kind() == Exchange.Kind.GATHER) {
          fetch(attempt, kinds);
        }
        return outcome;
      } catch (RuntimeException | Error e) {
        return Station.failure(e);
      }
    };
  }

  private void fetch(Attempt attempt, List<ValueKind> kinds) {
    var whole = new Portion(attempt.node, id, List.of(attempt.output), 0, 0, 1, true);
    try {
      station
          .outputs()
          .keep(
              roster.self().id(),
              id,
              attempt.output,
              station.fetch(whole, kinds, attempt.cancellation));
      holders.computeIfPresent(attempt.node, (_, count) -> count == 1 ? null : count - 1);
    } catch (PagewiseException e) {
      // There is no room here, which no other executor would change.
      if (!attempt.cancellation.isCancelled()) {
        context.cancel(e);
      }
      throw e;
    }
  }

  String id() {
    return id;
  }

  QueryContext context() {
    return context;
  }

  Station station() {
    return station;
  }

  Roster roster() {
    return roster;
  }

  int partitions() {
    return partitions;
  }

  int nextOutput() {
    return outputs++;
  }

  @Override
  public void close() {
    station.outputs().release(id);
    byte[] release = RecordCodec.encode(new Request.Release(id));
    holders.keySet().forEach(node -> station.threads().execute(() -> tell(node, release)));
  }

  private void tell(Member node, byte[] request) {
    try {
      var _ = members.call(node, request, new Cancellation());
    } catch (PagewiseException _) {
      // A node that has left forgets all rows by itself.
    }
  }
}

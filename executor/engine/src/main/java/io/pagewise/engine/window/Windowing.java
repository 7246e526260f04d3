package io.pagewise.engine.window;

import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.function.WindowFunction;
import io.pagewise.engine.plan.AggregateCall;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.engine.plan.WindowFrame;
import io.pagewise.engine.row.NativeArray;
import io.pagewise.engine.row.RowLayout;
import io.pagewise.engine.row.RowStore;
import io.pagewise.engine.row.Selections;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.runtime.Streams;
import io.pagewise.engine.spill.MappedMemory;
import io.pagewise.engine.stream.RunDetector;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.engine.vector.Vector;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.FunctionKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;

/// Runs a [PlanNode.Window] on sorted input. It buffers whole partitions: as many as end in one
/// batch, or the one that does not. What exceeds memory goes to a mapped file.
public final class Windowing implements BatchConsumer {
  private static final long MOST_VALUE_BYTES = 4 << 20;

  private final RowLayout layout;
  private final QueryContext context;
  private final BatchConsumer out;
  private final List<WindowFunction> functions = new ArrayList<>();
  private final RunDetector partitionDetector;
  private final RunDetector peerDetector;
  private final int[] partitionStarts = new int[Batch.CAPACITY];
  private final int[] peerStarts = new int[Batch.CAPACITY];
  private final long[] rows = new long[Batch.CAPACITY];

  private final MappedMemory disk;
  private boolean onDisk;
  private final RowStore store;
  private final NativeArray addresses;
  private final NativeArray groupStarts;

  /// The first peer group of each buffered partition.
  private final List<Integer> firstGroups = new ArrayList<>();

  private int buffered;
  private int groups;

  private final Batch output;
  private int waiting;
  private boolean wanted = true;

  private Windowing(
      PlanNode.Window node, BatchConsumer out, QueryContext context, Resources resources) {
    List<TypeRef> types = node.input().types();
    List<SortKey> peerKeys =
        Stream.concat(node.order().stream(), node.partition().stream()).toList();
    this.layout = new RowLayout(types, context.types());
    this.context = context;
    this.out = out;
    this.partitionDetector = resources.add(new RunDetector(types, node.partition(), context));
    this.peerDetector = resources.add(new RunDetector(types, peerKeys, context));
    this.disk = resources.add(new MappedMemory(context, context.stats(node)));
    this.store = resources.add(new RowStore(layout, context.allocator()));
    this.addresses = resources.add(new NativeArray(context.allocator()));
    this.groupStarts = resources.add(new NativeArray(context.allocator()));
    this.output = resources.add(Batch.allocate(node.types(), context.types(), context.allocator()));
    for (PlanNode.WindowCall call : node.calls()) {
      functions.add(function(call, node, resources));
    }
  }

  private WindowFunction function(
      PlanNode.WindowCall windowCall, PlanNode.Window node, Resources resources) {
    AggregateCall call = windowCall.call();
    Frame frame = new Frame(windowCall.frame(), node, context);
    if (call.routine().kind() == FunctionKind.WINDOW) {
      return Descriptor.of(call.routine())
          .window()
          .create(Selections.toArray(call.arguments()), frame);
    }
    boolean grows =
        windowCall.frame().start().edge() == WindowFrame.Edge.UNBOUNDED_PRECEDING
            && windowCall.frame().exclusion() == WindowFrame.Exclusion.NONE;
    return new FramedAggregate(call, frame, grows, node.input().types(), context, resources);
  }

  /// Each worker of the input must get whole partitions.
  public static Source of(Source input, PlanNode.Window node, QueryContext context) {
    return Streams.of(
        input.maxWorkers(),
        out -> {
          try (Resources resources = new Resources()) {
            Windowing windowing = new Windowing(node, out, context, resources);
            input.produce(windowing);
            windowing.emitBuffered();
          }
        },
        input::close);
  }

  @Override
  public boolean accept(Batch batch) {
    int partitions = partitionDetector.findStarts(batch, partitionStarts);
    int peerGroups = peerDetector.findStarts(batch, peerStarts);
    int lastStart = 0;
    if (partitions > 0) {
      lastStart = partitionStarts[partitions - 1];
      buffer(batch, 0, lastStart, partitions, peerGroups);
      emitBuffered();
    }
    buffer(batch, lastStart, batch.size(), partitions, peerGroups);
    return wanted;
  }

  private void buffer(Batch batch, int from, int to, int partitions, int peerGroups) {
    int count = to - from;
    if (buffered > Integer.MAX_VALUE - count) {
      throw new PagewiseException(
          SqlState.PROGRAM_LIMIT_EXCEEDED, "a window partition has more than 2^31 rows");
    }
    store.append(batch, Selections.range(from, to), count, rows);
    addresses.reserve((long) buffered + count);
    groupStarts.reserve(groups + 1L + peerGroups);
    for (int i = 0; i < count; i++) {
      addresses.set((long) buffered + i, rows[i]);
    }
    for (int group = 0, partition = 0; group < peerGroups && peerStarts[group] < to; group++) {
      int start = peerStarts[group];
      boolean beginsPartition = partition < partitions && partitionStarts[partition] == start;
      partition += beginsPartition ? 1 : 0;
      if (start >= from) {
        if (beginsPartition) {
          firstGroups.add(groups);
        }
        groupStarts.set(groups++, (long) buffered + start - from);
      }
    }
    buffered += count;
    // Either array may double next.
    if (!onDisk
        && context
            .memory()
            .shouldSpill(store.bytes() + 2 * (addresses.bytes() + groupStarts.bytes()))) {
      growFrom(disk.allocator());
      onDisk = true;
    }
  }

  private void growFrom(BufferAllocator allocator) {
    store.growFrom(allocator);
    addresses.growFrom(allocator);
    groupStarts.growFrom(allocator);
  }

  private void emitBuffered() {
    if (buffered == 0) {
      return;
    }
    groupStarts.set(groups, buffered);
    firstGroups.add(groups);
    for (int i = 0; i + 1 < firstGroups.size() && wanted; i++) {
      int first = firstGroups.get(i);
      int end = firstGroups.get(i + 1);
      long firstRow = groupStarts.get(first);
      emit(
          new Partition(
              layout,
              addresses.address() + 8 * firstRow,
              (int) (groupStarts.get(end) - firstRow),
              groupStarts.address() + 8L * first,
              end - first,
              firstRow));
    }
    flush();
    store.close();
    if (onDisk) {
      addresses.close();
      groupStarts.close();
      disk.close();
      growFrom(context.allocator());
      onDisk = false;
    }
    firstGroups.clear();
    buffered = 0;
    groups = 0;
  }

  private void emit(Partition partition) {
    int group = 0;
    for (int row = 0; row < partition.size() && wanted; row++) {
      if (row == partition.groupStart(group + 1L)) {
        group++;
      }
      long valueBytes = 0;
      for (int i = 0; i < functions.size(); i++) {
        Vector vector = output.column(layout.width() + i);
        functions.get(i).compute(partition, row, group, vector, waiting);
        valueBytes += vector.arena().bytes();
      }
      rows[waiting++] = partition.row(row);
      if (waiting == Batch.CAPACITY || valueBytes > MOST_VALUE_BYTES * functions.size()) {
        flush();
      }
    }
  }

  private void flush() {
    if (waiting > 0 && wanted) {
      context.checkCancelled();
      layout.gather(rows, waiting, output);
      wanted = out.accept(output);
    }
    output.reset();
    waiting = 0;
  }
}

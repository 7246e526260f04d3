package io.pagewise.optimizer.exchange;

import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.vector.Vector;
import io.pagewise.optimizer.context.PlannerSettings;
import io.pagewise.optimizer.cost.Costs;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import io.pagewise.types.codec.ValueKind;
import java.util.List;

/// What work costs in each place, as elapsed time in the unit of [Costs]. Nodes are taken to have
/// equally many threads.
final class ClusterCosts {
  /// The coordinator's time is dearer, since every query of every client needs it.
  private static final double COORDINATOR = 2;

  /// Sending tasks, and waiting for the last.
  private static final double GATHER_STAGE = 4_000_000;

  private static final double INNER_STAGE = 8_000_000;

  /// Writing a byte to a task's file, sending it and reading it.
  private static final double BYTE = 1.5;

  private static final double PARTITIONED_ROW = 6;

  /// Beyond this, a table that every executor holds whole takes memory that partitions would save.
  private static final double SMALL_TABLE_BYTES = 16 << 20;

  private static final double REPEATED_BYTE = 8;
  private static final int HASH_TABLE_BYTES_PER_ROW = 32;
  private static final int TYPICAL_LONG_VALUE = 12;

  /// What a setting adds to the ways that it steers away from.
  private static final double AVOIDED = 1e12;

  private final int executors;
  private final PlannerSettings settings;
  private final Types types;

  ClusterCosts(int executors, PlannerSettings settings, Types types) {
    this.executors = executors;
    this.settings = settings;
    this.types = types;
  }

  /// About how many tasks a stage has.
  int tasks() {
    return 2 * executors;
  }

  /// Whether every scan that can run on executors must.
  boolean forcesScans() {
    return settings.parallelFrom() == 0;
  }

  boolean mayGain(double work) {
    return forcesScans() || work * COORDINATOR > GATHER_STAGE;
  }

  double onCoordinator(double work, boolean isScan) {
    boolean avoided = settings.forcedExchanges() || (isScan && forcesScans());
    return work * COORDINATOR + (avoided ? AVOIDED : 0);
  }

  /// @param parts into how many the work can be divided at most
  double spread(double work, double parts) {
    return work / Math.clamp(parts, 1, executors);
  }

  double spread(double work) {
    return spread(work, executors);
  }

  double repeated(double work) {
    return work + (settings.forcedExchanges() ? AVOIDED / 100 : 0);
  }

  /// What it adds to a join that each executor builds the whole table.
  double wholeTable(double rows, List<TypeRef> columns) {
    double bytes = bytes(rows, columns) + rows * HASH_TABLE_BYTES_PER_ROW;
    double build = Costs.hashJoin(0, 0, rows, 0);
    double excess = executors == 1 ? 0 : Math.max(0, bytes - SMALL_TABLE_BYTES);
    return repeated(build - spread(build) + excess * REPEATED_BYTE);
  }

  double bytes(double rows, List<TypeRef> columns) {
    double width = 1;
    for (TypeRef column : columns) {
      ValueKind kind = types.get(column.oid()).kind();
      width += Vector.slotSize(kind) + (kind == ValueKind.BYTES ? TYPICAL_LONG_VALUE : 0);
    }
    return rows * width;
  }

  double exchange(Exchange.Kind kind, boolean fromCoordinator, double rows, double bytes) {
    double work = bytes * BYTE + (kind.partitions() ? rows * PARTITIONED_ROW : 0);
    return switch (kind) {
      case GATHER -> GATHER_STAGE + work * COORDINATOR;
      case BROADCAST ->
          fromCoordinator ? GATHER_STAGE + work * executors * COORDINATOR : INNER_STAGE + work;
      case HASH, HASH_NOT_NULL ->
          INNER_STAGE + (fromCoordinator ? work * COORDINATOR : spread(work));
    };
  }
}

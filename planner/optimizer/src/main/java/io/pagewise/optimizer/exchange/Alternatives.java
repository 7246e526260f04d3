package io.pagewise.optimizer.exchange;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.optimizer.relational.PgRelType;
import io.pagewise.optimizer.scalar.Terms;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.plan.*;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.*;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/// The ways to compute one plan node's rows, as a set of Calcite's planner, which keeps the
/// cheapest for each distribution and order. A reader asks for the traits that it needs. An
/// exchange is one more way to get them, and is chosen only where no other costs less.
final class Alternatives {
  private static final Convention STAGED = new Convention.Impl("STAGED", RelNode.class);

  private final RelOptCluster cluster;
  private final ClusterCosts costs;
  private final PlanNode node;
  private final Reading reading;
  private final double rows;
  private final RelDataType rowType;
  private final Set<RelDistribution> spreads = new LinkedHashSet<>();
  private final Set<RelDistribution> exchanged = new HashSet<>();
  private @Nullable RelNode registered;

  /// How a node is read in the plan for one process.
  ///
  /// @param parallel whether by several workers
  /// @param stopsEarly whether a LIMIT may have its rows long before the node has ended
  /// @param order what the `Gather` above merges by, in the node's own columns
  record Reading(boolean parallel, boolean stopsEarly, List<SortKey> order) {
    static final Reading SERIAL = new Reading(false, false, List.of());
    static final Reading PARALLEL = new Reading(true, false, List.of());

    Reading inOrder(List<SortKey> keys) {
      return new Reading(parallel, stopsEarly, keys);
    }

    Reading wholly() {
      return new Reading(parallel, false, List.of());
    }
  }

  Alternatives(
      RelOptCluster cluster, ClusterCosts costs, PlanNode node, Reading reading, double rows) {
    this.cluster = cluster;
    this.costs = costs;
    this.node = node;
    this.reading = reading;
    this.rows = rows;
    this.rowType = PgRelType.row(node.types());
  }

  RelOptCluster cluster() {
    return cluster;
  }

  RelDataType rowType() {
    return rowType;
  }

  PlanNode node() {
    return node;
  }

  Reading reading() {
    return reading;
  }

  double rows() {
    return rows;
  }

  /// How its rows can lie on executors without an exchange of its own.
  List<RelDistribution> spreads() {
    return List.copyOf(spreads);
  }

  /// Whether its rows may be dealt out, as no reader relies on their order.
  boolean isUnordered() {
    return reading.order().isEmpty() && (reading.parallel() || !spreads.isEmpty());
  }

  /// The cheapest way that leaves the rows so, and keeps the order that is relied on.
  RelNode on(RelDistribution distribution) {
    RelNode any = requireNonNull(registered);
    RelTraitSet traits = traits(distribution);
    return any.getTraitSet().equals(traits) ? any : cluster.getPlanner().changeTraits(any, traits);
  }

  private RelTraitSet traits(RelDistribution distribution) {
    List<RelFieldCollation> fields =
        Terms.map(
            reading.order(),
            key ->
                new RelFieldCollation(
                    key.column(),
                    key.descending()
                        ? RelFieldCollation.Direction.DESCENDING
                        : RelFieldCollation.Direction.ASCENDING,
                    key.nullsFirst()
                        ? RelFieldCollation.NullDirection.FIRST
                        : RelFieldCollation.NullDirection.LAST));
    return cluster.traitSetOf(STAGED).replace(distribution).replace(RelCollations.of(fields));
  }

  void add(
      RelDistribution distribution,
      double cost,
      List<RelNode> inputs,
      Function<List<PlanNode>, PlanNode> builder) {
    var alternative = new Alternative(this, traits(distribution), cost, inputs, builder);
    RelNode subset = cluster.getPlanner().register(alternative, registered);
    registered = registered == null ? subset : registered;
  }

  /// Adds a way in which executors each compute a part of the rows.
  void addSpread(
      RelDistribution distribution,
      double cost,
      List<RelNode> inputs,
      Function<List<PlanNode>, PlanNode> builder) {
    add(distribution, cost, inputs, builder);
    if (spreads.isEmpty()) {
      spreads.add(RelDistributions.RANDOM_DISTRIBUTED);
      addExchange(RelDistributions.SINGLETON, Exchange.Kind.GATHER, false);
    }
    spreads.add(distribution);
  }

  /// The rows in partitions by some columns. They must be unordered.
  RelNode partitionedBy(List<Integer> columns) {
    RelDistribution distribution = RelDistributions.hash(columns);
    if (exchanged.add(distribution)) {
      addExchanges(distribution, Exchange.Kind.HASH);
    }
    return on(distribution);
  }

  /// The rows on executors in any way, even if only the coordinator can compute them.
  RelNode anywhere() {
    if (spreads.isEmpty() && exchanged.add(RelDistributions.RANDOM_DISTRIBUTED)) {
      addExchanges(RelDistributions.RANDOM_DISTRIBUTED, Exchange.Kind.HASH);
    }
    return on(RelDistributions.RANDOM_DISTRIBUTED);
  }

  /// All rows for each task.
  ///
  /// @param repeatCost that of computing them in each, if they would come out the same
  /// @param exchange whether they may be computed before any task asks for them
  RelNode everywhere(OptionalDouble repeatCost, boolean exchange) {
    RelDistribution all = RelDistributions.BROADCAST_DISTRIBUTED;
    if (exchanged.add(all)) {
      repeatCost.ifPresent(cost -> add(all, cost, List.of(), _ -> node));
      if (exchange) {
        addExchanges(all, Exchange.Kind.BROADCAST);
      }
    }
    return on(all);
  }

  private void addExchanges(RelDistribution result, Exchange.Kind kind) {
    addExchange(result, kind, true);
    if (!spreads.isEmpty()) {
      addExchange(result, kind, false);
    }
  }

  private void addExchange(RelDistribution result, Exchange.Kind kind, boolean fromCoordinator) {
    double bytes = costs.bytes(rows, node.types());
    add(
        result,
        costs.exchange(kind, fromCoordinator, rows, bytes),
        List.of(
            on(fromCoordinator ? RelDistributions.SINGLETON : RelDistributions.RANDOM_DISTRIBUTED)),
        chosen ->
            new Exchange(
                fromCoordinator ? withWorkers(chosen.getFirst()) : withoutGather(chosen.getFirst()),
                kind,
                List.copyOf(result.getKeys()),
                reading.order(),
                fromCoordinator,
                (long) bytes));
  }

  private PlanNode withWorkers(PlanNode plan) {
    return reading.parallel() && !(plan instanceof PlanNode.Gather)
        ? new PlanNode.Gather(plan, List.of())
        : plan;
  }

  /// A task uses all threads of its node anyway.
  private static PlanNode withoutGather(PlanNode plan) {
    return plan instanceof PlanNode.Gather gather ? gather.input() : plan;
  }
}

package io.pagewise.optimizer.exchange;

import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.optimizer.context.PlannerSettings;
import io.pagewise.optimizer.cost.NoHandlers;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.pages.catalog.Catalog;
import java.util.IdentityHashMap;
import org.apache.calcite.plan.*;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.rel.*;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexBuilder;
import org.jspecify.annotations.Nullable;

/// Places exchanges in a physical plan. Calcite's cost-based planner picks among each node's
/// [Alternatives] by their `RelDistribution` and `RelCollation`.
public final class ExchangePlanner {
  private final IdentityHashMap<PlanNode, Double> expectedRows;
  private final IdentityHashMap<PlanNode, String> definerBodies;
  private final IdentityHashMap<RelNode, PlanNode> built = new IdentityHashMap<>();

  /// Both maps get entries for the new nodes.
  public ExchangePlanner(
      IdentityHashMap<PlanNode, Double> expectedRows,
      IdentityHashMap<PlanNode, String> definerBodies) {
    this.expectedRows = expectedRows;
    this.definerBodies = definerBodies;
  }

  /// The same plan if the executors would gain it nothing.
  public PlanNode divide(
      PlanNode root, int executors, Catalog catalog, SessionState session, RexBuilder expressions) {
    PlannerSettings settings = PlannerSettings.of(session, Math.max(2, executors));
    var costs = new ClusterCosts(executors, settings, catalog.types());
    var estimates = new NodeEstimates(catalog, expectedRows);
    if (Double.isInfinite(settings.parallelFrom()) || !costs.mayGain(estimates.allWork(root))) {
      return root;
    }
    var volcano = new VolcanoPlanner(RelOptCostImpl.FACTORY, Contexts.empty());
    volcano.addRelTraitDef(ConventionTraitDef.INSTANCE);
    volcano.addRelTraitDef(RelDistributionTraitDef.INSTANCE);
    volcano.addRelTraitDef(RelCollationTraitDef.INSTANCE);
    RelOptCluster cluster = RelOptCluster.create(volcano, expressions);
    cluster.setMetadataQuerySupplier(OwnCosts::new);
    var explorer = new Explorer(root, cluster, costs, estimates, catalog.types(), session);
    volcano.setRoot(
        explorer.explore(root, Alternatives.Reading.SERIAL).on(RelDistributions.SINGLETON));
    return build(volcano.findBestExp());
  }

  private PlanNode build(RelNode chosen) {
    PlanNode node = built.get(chosen);
    if (node == null) {
      var alternative = (Alternative) chosen;
      node = alternative.build(Terms.map(chosen.getInputs(), this::build));
      built.put(chosen, node);
      expectedRows.putIfAbsent(node, alternative.group().rows());
      String function = definerBodies.get(alternative.group().node());
      if (function != null) {
        definerBodies.put(node, function);
      }
    }
    return node;
  }

  /// Asks the nodes directly, so that no query waits for Calcite to compile its handlers.
  private static final class OwnCosts extends RelMetadataQuery {
    OwnCosts() {
      super(new NoHandlers());
    }

    @Override
    public @Nullable RelOptCost getNonCumulativeCost(RelNode rel) {
      return rel.computeSelfCost(rel.getCluster().getPlanner(), this);
    }
  }
}

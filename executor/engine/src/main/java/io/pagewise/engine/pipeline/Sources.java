package io.pagewise.engine.pipeline;

import io.pagewise.engine.aggregate.Aggregates;
import io.pagewise.engine.aggregate.Aggregation;
import io.pagewise.engine.change.ChangeSource;
import io.pagewise.engine.compile.Interpreter;
import io.pagewise.engine.index.BlockFinder;
import io.pagewise.engine.index.IndexJoinSource;
import io.pagewise.engine.index.IndexScanSource;
import io.pagewise.engine.join.Joining;
import io.pagewise.engine.partition.PartitionWiseSource;
import io.pagewise.engine.plan.ChangeScan;
import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.HeldScan;
import io.pagewise.engine.plan.IndexJoin;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.PartitionWise;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.PlanNode.Aggregate;
import io.pagewise.engine.plan.PlanNode.Gather;
import io.pagewise.engine.plan.PlanNode.Phase;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.runtime.Share;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.runtime.Streams;
import io.pagewise.engine.scan.ScanSource;
import io.pagewise.engine.sort.GroupSorting;
import io.pagewise.engine.sort.Sorting;
import io.pagewise.engine.spill.HeldRows;
import io.pagewise.engine.stream.Appending;
import io.pagewise.engine.stream.Limiter;
import io.pagewise.engine.stream.RowWriter;
import io.pagewise.engine.stream.SetProjection;
import io.pagewise.engine.stream.Transforms;
import io.pagewise.engine.vector.KeyFilter;
import io.pagewise.engine.window.Windowing;
import java.util.ArrayList;
import java.util.List;

/// Opens the source of a plan node.
///
/// Opening runs whatever must be complete before the first row: sorts, aggregations, and the right
/// sides of joins. Producing then pushes batches through the rest of the chain on each worker.
///
/// A `Gather` does nothing but let the leaves below it offer more than one worker. Those workers
/// come from whoever reads the chain, so an aggregation or sort above it is fed in parallel, and an
/// operator that needs one stream takes turns among them.
///
/// @param parallel whether the order of the rows is of no account
/// @param filters hints on the node's output columns
public record Sources(QueryContext context, boolean parallel, List<KeyFilter> filters) {
  /// Opens a whole plan, as one stream unless it has a `Gather`.
  public static Source open(PlanNode plan, QueryContext context) {
    return new Sources(context, false, List.of()).open(plan);
  }

  public Source open(PlanNode node) {
    return Measured.open(context.stats(node), () -> create(node));
  }

  private Source create(PlanNode node) {
    return switch (node) {
      case SeqScan scan ->
          leaf(
              new ScanSource(
                  scan, context, filters, heap -> BlockFinder.find(scan, heap, context)));
      case IndexScan scan -> leaf(new IndexScanSource(scan, context, filters));
      case HeldScan scan -> ((HeldRows.Version) scan.rows()).open(context);
      case ChangeScan scan -> new ChangeSource(scan, context);
      case IndexJoin join -> indexJoin(join);
      case PlanNode.Values values -> values(values);
      case PlanNode.Filter filter ->
          Transforms.filter(
              inputOf(filter, List.of(filter.condition()), filters),
              filter.types(),
              filter.condition(),
              context);
      case PlanNode.Project project ->
          Transforms.project(
              inputOf(project, project.outputs(), FilterPushdown.through(project, filters)),
              project.outputs(),
              context);
      case PlanNode.Expand expand ->
          Transforms.expand(with(List.of()).open(expand.input()), expand.variants(), context);
      case PlanNode.ProjectSet set ->
          SetProjection.of(
              inputOf(set, set.calls(), FilterPushdown.below(set.input().types().size(), filters)),
              set,
              context);
      case Aggregate aggregate -> aggregate(aggregate);
      case PlanNode.HashJoin join -> join(join);
      case PlanNode.Lateral lateral ->
          LateralJoin.of(with(List.of()).open(lateral.left()), lateral, context);
      case PlanNode.Sort sort -> sort(sort);
      case PlanNode.GroupSort sort ->
          GroupSorting.of(
              open(sort.input(), context),
              sort.types(),
              sort.keys(),
              sort.order(),
              context,
              context.stats(sort));
      case PlanNode.Unique unique ->
          Transforms.unique(wholeGroups(unique.input()), unique.types(), unique.keys(), context);
      case PlanNode.Limit limit -> new Limiter(limit, inner -> open(limit.input(), inner), context);
      case PlanNode.Window window -> Windowing.of(wholeGroups(window.input()), window, context);
      case PlanNode.Append append ->
          Appending.of(
              append.inputs().size(), i -> open(append.inputs().get(i)), parallel, context);
      case PlanNode.Shared shared -> SharedResults.open(shared, parallel, context);
      case PlanNode.RecursiveUnion union -> new Recursion(union, context);
      case PlanNode.WorkTable table -> Recursion.read(table, parallel, context);
      case PartitionWise sliced ->
          leaf(
              new PartitionWiseSource(
                  sliced,
                  context,
                  slice ->
                      new Sources(slice, parallel && !sliced.ordered(), filters)
                          .open(sliced.input())));
      case Gather gather -> gather(gather);
      case Exchange exchange -> context.delegate().open(exchange, context);
    };
  }

  private Sources with(List<KeyFilter> otherFilters) {
    return new Sources(context, parallel, otherFilters);
  }

  /// Only a `GroupSort` can give several workers whole groups.
  private Source wholeGroups(PlanNode sorted) {
    Source input = open(sorted, context);
    return sorted instanceof PlanNode.GroupSort ? input : Streams.funnel(input, context);
  }

  /// Outside a `Gather`, one worker reads a scan, in order.
  private Source leaf(Source scan) {
    return parallel ? scan : Streams.alone(scan);
  }

  /// Volatile functions that the planner kept above a `Gather` run on one thread at a time.
  private Source inputOf(PlanNode.Unary node, List<Expr> computed, List<KeyFilter> inputFilters) {
    Source input = with(inputFilters).open(node.input());
    return !parallel && input.maxWorkers() > 1 && computed.stream().anyMatch(Exprs::isVolatile)
        ? Streams.funnel(input, context)
        : input;
  }

  private Source values(PlanNode.Values node) {
    return Streams.single(
        out -> {
          try (RowWriter writer = new RowWriter(node.types(), node.rows().size(), out, context)) {
            for (List<Expr> row : node.rows()) {
              if (!writer.add(row.stream().map(e -> Interpreter.constant(e, context)).toArray())) {
                return;
              }
            }
            writer.flush();
          }
        },
        () -> {});
  }

  private Source gather(Gather node) {
    Source input = new Sources(context, true, filters).open(node.input());
    // Sorts merge their workers' runs themselves; anything else is in order if one worker reads it.
    return node.order().isEmpty() ? input : Streams.alone(input);
  }

  private Source sort(PlanNode.Sort node) {
    long limit = Limiter.bound(node.limit(), Sorting.NO_LIMIT, context);
    Source input = with(limit == Sorting.NO_LIMIT ? filters : List.of()).open(node.input());
    return Sorting.of(input, node.types(), node.keys(), limit, context, context.stats(node));
  }

  private Source aggregate(Aggregate node) {
    Aggregation aggregation = new Aggregation(context, context.stats(node));
    List<KeyFilter> onKeys = FilterPushdown.below(node.keys(), filters);
    if (node.phase() == Phase.FINAL
        && node.input() instanceof Gather gather
        && gather.input() instanceof Aggregate partial
        && partial.phase() == Phase.PARTIAL
        && partial.keys() == node.keys()) {
      long start = System.nanoTime();
      return aggregation.fused(
          partial,
          new Sources(context, true, onKeys).open(partial.input()),
          groups -> {
            for (PlanNode skipped : List.of(gather, partial)) {
              context.stats(skipped).addRows(groups);
              context.stats(skipped).addLoop(System.nanoTime() - start);
            }
          });
    }
    return aggregation.of(
        node,
        new Sources(context, parallel && Aggregates.takesAnyOrder(node), onKeys)
            .open(node.input()));
  }

  private Source join(PlanNode.HashJoin node) {
    Sources right =
        new Sources(context.withShare(Share.WHOLE), true, FilterPushdown.toRight(node, filters));
    return new Joining(context, context.stats(node))
        .of(
            node,
            () -> right.open(node.right()),
            own -> {
              List<KeyFilter> all = new ArrayList<>(own);
              all.addAll(FilterPushdown.toLeft(node, filters));
              return with(all).open(node.left());
            },
            !parallel && isOrdered(node.left()));
  }

  private Source indexJoin(IndexJoin node) {
    Source outer = with(FilterPushdown.toOuter(node, filters)).open(node.input());
    return Resources.handOver(
        resources -> new IndexJoinSource(node, resources.add(outer), context));
  }

  /// Whether a later node might rely on the order of this one's rows.
  private static boolean isOrdered(PlanNode node) {
    return switch (node) {
      case Aggregate aggregate -> aggregate.phase() == Phase.SORTED;
      case SeqScan _, IndexJoin _, PlanNode.GroupSort _ -> false;
      case IndexScan scan -> scan.order() != IndexScan.Order.ANY;
      case Gather gather -> !gather.order().isEmpty();
      case Exchange exchange -> !exchange.order().isEmpty();
      case ChangeScan _, HeldScan _, PlanNode.Sort _, PlanNode.Values _, PlanNode.WorkTable _ ->
          true;
      case PlanNode.Unary unary -> isOrdered(unary.input());
      case PlanNode.Binary binary -> isOrdered(binary.left());
      case PlanNode.Append append ->
          append.inputs().isEmpty() || isOrdered(append.inputs().getFirst());
    };
  }
}

package io.pagewise.engine.aggregate;

import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.function.Trait;
import io.pagewise.engine.plan.AggregateCall;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.engine.runtime.NodeStats;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.runtime.Streams;
import io.pagewise.engine.sort.GroupSorting;
import io.pagewise.engine.sort.Sorting;
import io.pagewise.engine.stream.Transforms;
import io.pagewise.types.codec.Likeness;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.collation.Collations;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/// Runs [PlanNode.Aggregate] nodes. Each method takes over its input.
///
/// @param stats the node's figures
public record Aggregation(QueryContext context, NodeStats stats) {
  /// Runs a node on the rows of its own input.
  public Source of(PlanNode.Aggregate node, Source input) {
    List<TypeRef> inputTypes = node.input().types();
    return switch (node.phase()) {
      case SINGLE -> whole(input, inputTypes, node.keys(), node.calls());
      case SORTED ->
          RunGrouper.of(
              Streams.funnel(input, context),
              groupKeys(inputTypes, node.keys()),
              () ->
                  new Program(
                      inputTypes, node.keys(), raw(node.calls(), inputTypes), false, context),
              context);
      case PARTIAL -> partial(input, inputTypes, node.keys(), raw(node.calls(), inputTypes));
      case FINAL -> {
        List<TypeRef> rawTypes = node.rowTypes();
        List<Term> terms = new ArrayList<>();
        int column = node.keys();
        for (AggregateCall call : node.calls()) {
          terms.add(Term.merging(call, rawTypes, column));
          column += Aggregates.stateTypes(call, rawTypes, context.types()).size();
        }
        yield run(input, inputTypes, node.keys(), terms, false);
      }
      case DISTINCT_VALUES -> {
        DistinctSplit plan = split(node);
        yield partial(
            Transforms.expand(input, plan.variants(), context),
            plan.expandedTypes(),
            plan.innerKeys(),
            plan.innerTerms());
      }
      case DISTINCT_PARTIAL -> {
        DistinctSplit plan = split(node);
        List<Term> others = plan.outerTerms().stream().filter(Term::merges).toList();
        Source values = run(input, inputTypes, plan.innerKeys(), others, true);
        yield run(values, inputTypes, node.keys(), plan.outerTerms(), true);
      }
    };
  }

  /// Runs a partial node and the final one above it as one, so that states need not become batches
  /// between them. `groups` is told how many partial rows there would have been.
  public Source fused(PlanNode.Aggregate partial, Source input, LongConsumer groups) {
    List<TypeRef> inputTypes = partial.input().types();
    Source result = run(input, inputTypes, partial.keys(), raw(partial.calls(), inputTypes), false);
    groups.accept(
        result instanceof Grouping grouping ? grouping.storedRows() : ((Totals) result).workers());
    return result;
  }

  private DistinctSplit split(PlanNode.Aggregate node) {
    return DistinctSplit.of(node.rowTypes(), node.keys(), node.calls(), context.types())
        .orElseThrow();
  }

  private Source partial(Source input, List<TypeRef> types, int keys, List<Term> terms) {
    return keys == 0
        ? run(input, types, keys, terms, true)
        : Resources.handOver(
            resources ->
                new PartialGrouping(
                    resources.add(input), new Program(types, keys, terms, true, context), context));
  }

  private static List<Term> raw(List<AggregateCall> calls, List<TypeRef> inputTypes) {
    return calls.stream().map(call -> Term.raw(call, inputTypes)).toList();
  }

  private Source whole(Source input, List<TypeRef> types, int keys, List<AggregateCall> calls) {
    Optional<DistinctSplit> split = DistinctSplit.of(types, keys, calls, context.types());
    if (split.isPresent()) {
      DistinctSplit plan = split.get();
      Source expanded = Transforms.expand(input, plan.variants(), context);
      Source inner = run(expanded, plan.expandedTypes(), plan.innerKeys(), plan.innerTerms(), true);
      return run(inner, plan.innerTypes(), keys, plan.outerTerms(), false);
    }
    Optional<List<SortKey>> order = commonOrder(calls);
    List<Term> terms =
        calls.stream()
            .map(call -> new Term(call, types, -1, order.equals(Optional.of(call.order()))))
            .toList();
    boolean splits =
        calls.stream().allMatch(call -> Aggregates.splittable(call, types, context.types()));
    if (!splits && keys > 0 && input.maxWorkers() > 1 && canSort(types.subList(0, keys))) {
      return groupByGroup(input, types, keys, terms, order.orElse(List.of()));
    }
    Source rows =
        order.isEmpty()
            ? input
            : Sorting.of(input, types, order.get(), Sorting.NO_LIMIT, context, stats);
    return run(rows, types, keys, terms, false);
  }

  /// A type may be one that can only be hashed.
  private boolean canSort(List<TypeRef> keyTypes) {
    return keyTypes.stream()
        .map(type -> context.types().codec(type.oid()))
        .allMatch(codec -> codec.ordering(Oids.C_COLLATION) != Likeness.OPAQUE);
  }

  /// States that cannot be merged need all rows of a group on one worker.
  private Source groupByGroup(
      Source input, List<TypeRef> types, int keys, List<Term> terms, List<SortKey> order) {
    List<SortKey> groupKeys = groupKeys(types, keys);
    return RunGrouper.of(
        GroupSorting.of(input, types, groupKeys, order, context, stats),
        groupKeys,
        () -> new Program(types, keys, terms, false, context),
        context);
  }

  private List<SortKey> groupKeys(List<TypeRef> types, int keys) {
    Collations collations = context.types().collations();
    return IntStream.range(0, keys)
        .mapToObj(
            key ->
                new SortKey(key, false, false, collations.forGrouping(types.get(key).collation())))
        .toList();
  }

  /// An order to sort the whole input by, which is parallel and can spill, unlike a sort of each
  /// group. There is none if that would disturb a call that takes its rows as they come.
  private static Optional<List<SortKey>> commonOrder(List<AggregateCall> calls) {
    boolean disturbs =
        calls.stream()
            .filter(call -> call.order().isEmpty() && !call.distinct())
            .anyMatch(call -> !Descriptor.of(call.routine()).is(Trait.ORDER_BLIND));
    return calls.stream()
        .filter(call -> !disturbs && !call.order().isEmpty() && !call.distinct())
        .map(AggregateCall::order)
        .findFirst();
  }

  private Source run(
      Source input, List<TypeRef> types, int keys, List<Term> terms, boolean emitsStates) {
    return Resources.handOver(
        resources -> {
          try (input) {
            Program program = new Program(types, keys, terms, emitsStates, context);
            Source rows = program.mergeable() ? input : Streams.funnel(input, context);
            return keys == 0
                ? new Totals(program, rows, context, resources)
                : new Grouping(program, rows, context, stats, resources);
          }
        });
  }
}

package io.pagewise.optimizer.explain;

import io.pagewise.engine.plan.ChangeScan;
import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.HeldScan;
import io.pagewise.engine.plan.IndexJoin;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.JoinKind;
import io.pagewise.engine.plan.PartitionWise;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.optimizer.Plan;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.types.codec.Identifiers;
import io.pagewise.types.value.Lsn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Describes the nodes of a plan from the leaves up, so that each can name its input's columns.
final class Descriptions {
  private final Catalog catalog;
  private final Map<PlanNode, String> definerBodies;
  private final boolean verbose;
  private final Map<Integer, String> variables = new HashMap<>();
  private final IdentityHashMap<PlanNode, String> subplanNames = new IdentityHashMap<>();

  Descriptions(Plan plan, boolean verbose) {
    this.catalog = plan.catalog();
    this.definerBodies = plan.definerBodies();
    this.verbose = verbose;
  }

  /// @param parallel whether the node runs under a `Gather`
  Description describe(PlanNode node, boolean parallel) {
    String function = definerBodies.get(node);
    if (function == null) {
      return new Draft(node, parallel).finish();
    }
    List<String> columns = Collections.nCopies(node.types().size(), function);
    return new Description(
        node, "Function Scan on " + function, columns, List.of(), List.of(), Map.of());
  }

  /// One description while it is being written.
  final class Draft {
    private final PlanNode node;
    private final boolean parallel;
    private final List<Description> inputs = new ArrayList<>();
    private final List<String> details = new ArrayList<>();
    private final Map<String, Description> subplans = new LinkedHashMap<>();

    /// The columns of all inputs side by side, and in the end the node's own.
    private List<String> columns = new ArrayList<>();

    private Draft(PlanNode node, boolean parallel) {
      this.node = node;
      this.parallel = parallel;
    }

    private Description finish() {
      for (PlanNode input : node.inputs()) {
        if (node instanceof PlanNode.Lateral lateral && !inputs.isEmpty()) {
          for (int i = 0; i < lateral.slots().size(); i++) {
            variables.put(lateral.slots().get(i), text().of(lateral.arguments().get(i)));
          }
        }
        inputs.add(
            describe(
                input,
                parallel
                    || node instanceof PlanNode.Gather
                    || (node instanceof Exchange exchange && !exchange.fromCoordinator())));
        columns.addAll(inputs.getLast().columns());
      }
      String title = title();
      // As in PostgreSQL, a projection is part of the node below it.
      if (node instanceof PlanNode.Project) {
        Description input = inputs.getFirst();
        var all = new LinkedHashMap<>(input.subplans());
        all.putAll(subplans);
        return new Description(
            input.node(), input.title(), columns, input.details(), input.inputs(), all);
      }
      return describedAs(title);
    }

    private Description describedAs(String title) {
      return new Description(node, title, columns, details, inputs, subplans);
    }

    private String title() {
      return switch (node) {
        case SeqScan scan -> scan(scan, BlockSearchText.title(scan.search()));
        case IndexScan scan -> indexScan(scan, Map.of());
        case HeldScan scan ->
            emit(
                Terms.map(
                    scan.columns(),
                    name -> Identifiers.quote(scan.name()) + "." + Identifiers.quote(name)),
                "Seq Scan on " + Identifiers.quote(scan.name()));
        case ChangeScan scan ->
            emit(
                Terms.map(scan.fields(), ChangeScan.Field::name),
                "Function Scan on pagewise."
                    + scan.kind().function()
                    + "("
                    + text().join(scan.arguments(), ", ")
                    + ")");
        case IndexJoin join -> indexJoin(join);
        case PlanNode.Values values -> leaf(values.rows().size() > 1 ? "Values Scan" : "Result");
        case PlanNode.WorkTable _ -> leaf("WorkTable Scan");
        case PlanNode.Project project -> emit(Terms.map(project.outputs(), text()::of), "Result");
        case PlanNode.Filter filter -> {
          condition("Filter", filter.condition());
          yield "Result";
        }
        case PlanNode.ProjectSet set -> projectSet(set);
        case PlanNode.Aggregate aggregate -> aggregate(aggregate);
        case PlanNode.Expand expand -> expand(expand);
        case PlanNode.HashJoin join -> hashJoin(join);
        case PlanNode.Lateral lateral -> {
          condition("Join Filter", lateral.condition());
          yield "Nested Loop" + joinSuffix(lateral.kind(), "");
        }
        case PlanNode.Sort sort -> {
          details.add("Sort Key: " + text().keys(sort.keys()));
          condition("Top-N", sort.limit());
          yield "Sort";
        }
        case PartitionWise sliced -> {
          details.add("Slices: " + sliced.slices());
          yield sliced.ordered() ? "Ordered Partition-wise Append" : "Partition-wise Append";
        }
        case PlanNode.GroupSort sort -> {
          details.add("Group Key: " + text().keys(sort.keys()));
          if (!sort.order().isEmpty()) {
            details.add("Sort Key: " + text().keys(sort.order()));
          }
          yield "Hash Sort";
        }
        case PlanNode.Unique _ -> "Unique";
        case PlanNode.Limit _ -> "Limit";
        case PlanNode.Window window -> window(window);
        case PlanNode.Append _ -> emit(inputs.getFirst().columns(), "Append");
        case PlanNode.RecursiveUnion _ -> emit(inputs.getFirst().columns(), "Recursive Union");
        case PlanNode.Shared _ -> "CTE Scan";
        case PlanNode.Gather gather -> gather.order().isEmpty() ? "Gather" : "Gather Merge";
        case Exchange exchange -> exchange(exchange);
      };
    }

    private String exchange(Exchange exchange) {
      details.add("From: " + (exchange.fromCoordinator() ? "coordinator" : "executors"));
      List<String> keys =
          exchange.keys().stream().filter(key -> key < columns.size()).map(columns::get).toList();
      if (!keys.isEmpty()) {
        details.add("Hash Key: " + String.join(", ", keys));
      }
      return switch (exchange.kind()) {
        case GATHER -> exchange.order().isEmpty() ? "Gather" : "Gather Merge";
        case BROADCAST -> "Broadcast Exchange";
        case HASH, HASH_NOT_NULL -> "Hash Exchange";
      };
    }

    private ExpressionText text() {
      return new ExpressionText(catalog, variables, columns, this::subplan);
    }

    private String subplan(Expr.Subplan subplan) {
      String name = subplanNames.get(subplan.plan());
      if (name == null) {
        name =
            (subplan.arguments().isEmpty() ? "InitPlan " : "SubPlan ") + (subplanNames.size() + 1);
        subplanNames.put(subplan.plan(), name);
        subplans.put(name, describe(subplan.plan(), false));
      }
      return name;
    }

    private void condition(String label, @Nullable Expr condition) {
      if (condition != null) {
        details.add(label + ": " + text().of(condition));
      }
    }

    private String emit(List<String> newColumns, String title) {
      columns = newColumns;
      return title;
    }

    private String leaf(String title) {
      return emit(
          IntStream.rangeClosed(1, node.types().size()).mapToObj(n -> "column" + n).toList(),
          title);
    }

    private String indexScan(IndexScan scan, Map<Integer, String> joinKeys) {
      var index = new IndexText(scan.rows().table().catalog(catalog), scan);
      index.conditions(text()::of, joinKeys).ifPresent(details::add);
      return scan(scan.rows(), index.title());
    }

    private String indexJoin(IndexJoin join) {
      List<String> outer = inputs.getFirst().columns();
      var joinKeys = new HashMap<Integer, String>();
      int lookedUp = join.keyColumns().size();
      for (int i = 0; i < lookedUp; i++) {
        joinKeys.put(join.keyColumns().get(i), outer.get(join.keys().get(i).left()));
      }
      var inner = new Draft(join.inner(), false);
      inputs.add(inner.describedAs(inner.indexScan(join.inner(), joinKeys)));
      columns.addAll(inner.columns);
      if (join.keys().size() > lookedUp) {
        List<PlanNode.JoinKey> others = join.keys().subList(lookedUp, join.keys().size());
        details.add("Join Cond: " + keyConditions(others, outer, inner.columns));
      }
      condition("Join Filter", join.residual());
      return emit(
          Terms.map(join.outputs(), columns::get), "Nested Loop" + joinSuffix(join.kind(), ""));
    }

    private String scan(SeqScan scan, String method) {
      var table =
          new TableText(scan.table().catalog(catalog), scan.table().relation(), scan.alias());
      columns = table.columns(scan.attributes());
      if (scan.search() != null) {
        details.add("Blocks From: " + new BlockSearchText(table.catalog()).of(scan.search()));
      }
      condition("Filter", scan.filter());
      details.addAll(table.partitions(scan, verbose));
      if (table.catalog().position() != catalog.position()) {
        details.add("As Of: " + Lsn.format(table.catalog().position()));
      }
      return emit(
          columns.subList(0, scan.outputs()),
          (parallel ? "Parallel " : "") + method + " on " + table.name());
    }

    private String projectSet(PlanNode.ProjectSet set) {
      List<String> all = Terms.concat(columns, Terms.map(set.calls(), text()::of));
      if (set.ordinality()) {
        all.add("ordinality");
      }
      if (set.input() instanceof PlanNode.Values values && values.types().isEmpty()) {
        inputs.clear();
        return emit(all, "Function Scan on " + text().join(set.calls(), ", "));
      }
      return emit(all, "ProjectSet");
    }

    private String aggregate(PlanNode.Aggregate aggregate) {
      List<String> keys = columns.subList(0, aggregate.keys());
      if (!keys.isEmpty()) {
        details.add("Group Key: " + String.join(", ", keys));
      }
      String title =
          keys.isEmpty()
              ? "Aggregate"
              : aggregate.phase() == PlanNode.Phase.SORTED ? "GroupAggregate" : "HashAggregate";
      // Between the phases, the columns are named for the results that their states will give.
      return switch (aggregate.phase()) {
        case FINAL -> "Finalize " + title;
        case DISTINCT_PARTIAL -> "Partial " + title;
        case DISTINCT_VALUES ->
            emit(
                Terms.concat(keys, Terms.map(aggregate.calls(), text()::aggregate)),
                "Distinct Values");
        case PARTIAL, SINGLE, SORTED ->
            emit(
                Terms.concat(keys, Terms.map(aggregate.calls(), text()::aggregate)),
                aggregate.phase() == PlanNode.Phase.PARTIAL ? "Partial " + title : title);
      };
    }

    private String expand(PlanNode.Expand expand) {
      details.add("Grouping Sets: " + expand.variants().size());
      var names = new ArrayList<String>();
      for (int i = 0; i < expand.types().size(); i++) {
        int column = i;
        names.add(
            expand.variants().stream()
                .map(variant -> variant.get(column))
                .filter(Expr.Input.class::isInstance)
                .findFirst()
                .map(text()::of)
                .orElse("grouping_set"));
      }
      return emit(names, "Expand");
    }

    private String hashJoin(PlanNode.HashJoin join) {
      List<String> left = inputs.get(0).columns();
      List<String> right = inputs.get(1).columns();
      if (!join.keys().isEmpty()) {
        details.add("Hash Cond: " + keyConditions(join.keys(), left, right));
      }
      condition("Join Filter", join.residual());
      boolean onlyRight = join.kind() == JoinKind.RIGHT_SEMI || join.kind() == JoinKind.RIGHT_ANTI;
      return emit(
          Terms.map(join.outputs(), (onlyRight ? right : columns)::get),
          join.keys().isEmpty()
              ? "Nested Loop" + joinSuffix(join.kind(), "")
              : "Hash" + joinSuffix(join.kind(), " Join"));
    }

    private String window(PlanNode.Window window) {
      var clauses = new StringJoiner(" ", "(", ")");
      if (!window.partition().isEmpty()) {
        clauses.add("PARTITION BY " + text().keys(window.partition()));
      }
      if (!window.order().isEmpty()) {
        clauses.add("ORDER BY " + text().keys(window.order()));
      }
      details.add("Window: " + clauses);
      List<String> calls =
          Terms.map(window.calls(), call -> text().aggregate(call.call()) + " OVER " + clauses);
      return emit(Terms.concat(columns, calls), "WindowAgg");
    }
  }

  private static String keyConditions(
      List<PlanNode.JoinKey> keys, List<String> left, List<String> right) {
    var text = new StringJoiner(" AND ");
    for (PlanNode.JoinKey key : keys) {
      String operator = key.nullsMatch() ? " IS NOT DISTINCT FROM " : " = ";
      text.add("(" + left.get(key.left()) + operator + right.get(key.right()) + ")");
    }
    return keys.size() == 1 ? text.toString() : "(" + text + ")";
  }

  private static String joinSuffix(JoinKind kind, String ofInner) {
    return switch (kind) {
      case INNER -> ofInner;
      case LEFT -> " Left Join";
      case RIGHT -> " Right Join";
      case FULL -> " Full Join";
      case SEMI -> " Semi Join";
      case ANTI -> " Anti Join";
      case RIGHT_SEMI -> " Right Semi Join";
      case RIGHT_ANTI -> " Right Anti Join";
    };
  }
}

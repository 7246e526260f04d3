package io.pagewise.optimizer.explain;

import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.NodeStats;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.optimizer.Plan;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.types.value.JsonText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/// Writes a plan as text, or as one line of JSON.
public final class Explain {
  private static final double NANOS_PER_MILLISECOND = 1e6;

  private final Plan plan;
  private final ExplainOptions options;
  private final @Nullable QueryContext analyzed;
  private final List<String> lines = new ArrayList<>();
  private final IdentityHashMap<PlanNode, Figures> estimates = new IdentityHashMap<>();
  private final Set<Integer> shownSharedPlans = new HashSet<>();

  private Explain(Plan plan, ExplainOptions options, @Nullable QueryContext analyzed) {
    this.plan = plan;
    this.options = options;
    this.analyzed = analyzed;
  }

  /// @param analyzed the context in which the plan has run, for EXPLAIN ANALYZE. The caller adds
  ///   the lines for planning and execution time.
  public static List<String> lines(
      Plan plan, ExplainOptions options, @Nullable QueryContext analyzed) {
    var explain = new Explain(plan, options, analyzed);
    Description root = new Descriptions(plan, options.verbose()).describe(plan.root(), false);
    if (options.json()) {
      return List.of("[{\"Plan\": " + explain.json(root, null) + "}]");
    }
    explain.write(root, "", "");
    if (analyzed != null) {
      explain.lines.add("Peak Memory: " + Math.ceilDiv(analyzed.peakMemory(), 1024) + " kB");
    }
    return explain.lines;
  }

  private void write(Description node, String indent, String arrow) {
    String estimate = options.costs() ? "  " + figures(node.node()) : "";
    lines.add(indent + arrow + node.title() + estimate + measurement(node.node()));
    String inner = indent + " ".repeat(arrow.length() + 2);
    details(node).forEach(detail -> lines.add(inner + detail));
    counters(node).forEach((counter, amount) -> lines.add(inner + counter + ": " + amount));
    inputs(node).forEach(input -> write(input, inner, "->  "));
    node.subplans()
        .forEach(
            (name, subplan) -> {
              lines.add(inner + name);
              write(subplan, inner + "  ", "->  ");
            });
  }

  private String json(Description node, @Nullable String subplanName) {
    var object = new StringJoiner(", ", "{", "}");
    BiConsumer<String, Object> put =
        (key, value) ->
            object.add(quote(key) + ": " + (value instanceof String text ? quote(text) : value));
    String[] typeAndTarget = node.title().split(" on ", 2);
    put.accept("Node Type", typeAndTarget[0]);
    if (typeAndTarget.length > 1) {
      put.accept("Relation Name", typeAndTarget[1]);
    }
    if (subplanName != null) {
      put.accept("Subplan Name", subplanName);
    }
    if (options.costs()) {
      Figures figures = figures(node.node());
      put.accept("Startup Cost", Math.round(figures.startup() * 100) / 100.0);
      put.accept("Total Cost", Math.round(figures.total() * 100) / 100.0);
      put.accept("Plan Rows", Math.round(figures.rows()));
      put.accept("Plan Width", figures.width());
    }
    if (analyzed != null) {
      NodeStats stats = analyzed.stats(node.node());
      if (options.timing()) {
        put.accept("Actual Total Time", stats.nanos() / NANOS_PER_MILLISECOND);
      }
      put.accept("Actual Rows", stats.rows());
      put.accept("Actual Loops", stats.loops());
    }
    for (String detail : details(node)) {
      String[] labelAndText = detail.split(": ", 2);
      put.accept(labelAndText[0], labelAndText[labelAndText.length - 1]);
    }
    counters(node).forEach(put);
    List<String> plans = Terms.map(inputs(node), input -> json(input, null));
    node.subplans().forEach((name, subplan) -> plans.add(json(subplan, name)));
    if (!plans.isEmpty()) {
      put.accept("Plans", plans);
    }
    return object.toString();
  }

  private static String quote(String text) {
    var quoted = new StringBuilder();
    JsonText.quote(quoted, text);
    return quoted.toString();
  }

  private List<String> details(Description node) {
    return options.verbose() && !node.columns().isEmpty()
        ? Terms.concat(List.of("Output: " + String.join(", ", node.columns())), node.details())
        : node.details();
  }

  private Map<String, Long> counters(Description node) {
    return analyzed == null ? Map.of() : analyzed.stats(node.node()).counters();
  }

  /// A shared plan is shown under its first reader only.
  private List<Description> inputs(Description node) {
    boolean repeated =
        node.node() instanceof PlanNode.Shared shared && !shownSharedPlans.add(shared.id());
    return repeated ? List.of() : node.inputs();
  }

  private Figures figures(PlanNode node) {
    Figures known = estimates.get(node);
    if (known == null) {
      boolean opaque = plan.definerBodies().containsKey(node);
      known = Figures.of(node, opaque ? List.of() : Terms.map(node.inputs(), this::figures), plan);
      estimates.put(node, known);
    }
    return known;
  }

  private String measurement(PlanNode node) {
    if (analyzed == null) {
      return "";
    }
    NodeStats stats = analyzed.stats(node);
    if (stats.loops() == 0 && stats.rows() == 0) {
      return " (never executed)";
    }
    String time =
        options.timing()
            ? String.format(Locale.ROOT, "time=%.3f ", stats.nanos() / NANOS_PER_MILLISECOND)
            : "";
    return " (actual " + time + "rows=" + stats.rows() + " loops=" + stats.loops() + ")";
  }
}

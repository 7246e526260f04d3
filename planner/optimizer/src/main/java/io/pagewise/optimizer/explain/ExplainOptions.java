package io.pagewise.optimizer.explain;

import io.pagewise.sql.syntax.Statement;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;

/// The options of an EXPLAIN statement.
///
/// @param costs whether to show the estimates
/// @param summary whether planning and execution time follow the plan
public record ExplainOptions(
    boolean analyze,
    boolean verbose,
    boolean costs,
    boolean timing,
    boolean summary,
    boolean json) {

  public static final ExplainOptions DEFAULT = of(List.of());

  public static ExplainOptions of(List<Statement.Option> options) {
    var flags = new HashMap<String, Boolean>();
    for (Statement.Option option : options) {
      switch (option.name()) {
        case "analyze", "analyse" -> flags.put("analyze", flag(option));
        case "verbose", "costs", "timing", "summary" -> flags.put(option.name(), flag(option));
        // These ask for figures about parts of PostgreSQL that have no counterpart here.
        case "buffers", "wal", "settings", "memory" -> flags.put(option.name(), flag(option));
        case "format" -> flags.put("json", isJson(option));
        case "generic_plan", "serialize" ->
            throw PagewiseException.unsupported("EXPLAIN option \"" + option.name() + "\"");
        default -> throw error(SqlState.SYNTAX_ERROR, "unrecognized EXPLAIN option \"%s\"", option);
      }
    }
    boolean analyze = flags.getOrDefault("analyze", false);
    if (!analyze && flags.getOrDefault("timing", false)) {
      throw new PagewiseException(
          SqlState.INVALID_PARAMETER_VALUE, "EXPLAIN option TIMING requires ANALYZE");
    }
    return new ExplainOptions(
        analyze,
        flags.getOrDefault("verbose", false),
        flags.getOrDefault("costs", true),
        flags.getOrDefault("timing", analyze),
        flags.getOrDefault("summary", analyze),
        flags.getOrDefault("json", false));
  }

  private static boolean flag(Statement.Option option) {
    return switch (value(option)) {
      case "", "true", "on", "1" -> true;
      case "false", "off", "0" -> false;
      default -> throw error(SqlState.SYNTAX_ERROR, "%s requires a Boolean value", option);
    };
  }

  private static boolean isJson(Statement.Option option) {
    return switch (value(option)) {
      case "text" -> false;
      case "json" -> true;
      case "xml", "yaml" ->
          throw PagewiseException.unsupported("EXPLAIN format " + value(option))
              .withHint("Use FORMAT TEXT or FORMAT JSON.");
      default ->
          throw error(
              SqlState.INVALID_PARAMETER_VALUE,
              "unrecognized value for EXPLAIN option \"%s\"",
              option);
    };
  }

  private static String value(Statement.Option option) {
    return String.join(",", option.values()).toLowerCase(Locale.ROOT);
  }

  private static PagewiseException error(SqlState state, String message, Statement.Option option) {
    return new PagewiseException(state, message.replace("%s", option.name())).at(option.position());
  }
}

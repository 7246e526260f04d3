package io.pagewise.planner.parse;

import io.pagewise.planner.syntax.Statement;
import io.pagewise.storage.error.PagewiseException;
import java.util.List;

/// Reads SQL text.
@SuppressWarnings("DoNotCallSuggester")
public final class Parser {
  private Parser() {}

  /// The statements of a text. Empty ones are left out.
  public static List<Statement> parse(String sql) {
    throw PagewiseException.unsupported("parsing " + sql);
  }

  /// Cuts a script into the texts of its statements, without parsing them.
  public static List<String> split(String script) {
    throw PagewiseException.unsupported("splitting " + script);
  }
}

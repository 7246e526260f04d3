package io.pagewise.routines;

import io.pagewise.engine.runtime.SessionState;
import io.pagewise.sql.syntax.Instruction;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// RAISE, and which errors a handler takes.
final class Messages {
  private static final Pattern CODE = Pattern.compile("[0-9A-Z]{5}");
  private static final Pattern PLACE = Pattern.compile("%%?");

  /// Errors that PostgreSQL would not have raised, so that to handle them would give another
  /// answer.
  private static final Pattern OF_PAGEWISE = Pattern.compile("0A000|25006|5[378]...|XX00[12]");

  private Messages() {}

  static boolean handles(Instruction.Handler handler, PagewiseException error) {
    String code = error.code();
    if (error.state() != SqlState.RAISE_EXCEPTION && OF_PAGEWISE.matcher(code).matches()) {
      return false;
    }
    for (String condition : handler.conditions()) {
      String wanted = code(condition).orElse("");
      if (wanted.equals(code)
          || (wanted.endsWith("000") && code.startsWith(wanted.substring(0, 2)))
          || (condition.equals("others") && !code.equals("P0004") && !code.equals("57014"))) {
        return true;
      }
    }
    return false;
  }

  private static Optional<String> code(String condition) {
    return CODE.matcher(condition).matches()
        ? Optional.of(condition)
        : Stream.of(SqlState.values())
            .filter(state -> state.name().equalsIgnoreCase(condition))
            .map(SqlState::code)
            .findFirst();
  }

  /// Throws an error, or sends the client a notice or a warning.
  static void raise(Instruction.Raise raise, Locals locals, SessionState session) {
    Map<String, String> options = new HashMap<>();
    raise
        .options()
        .forEach(
            (name, value) ->
                options.put(
                    name,
                    text(value, locals, session)
                        .orElseThrow(
                            () ->
                                new PagewiseException(
                                    SqlState.NULL_VALUE_NOT_ALLOWED,
                                    "RAISE statement option cannot be null"))));
    String condition = options.getOrDefault("errcode", raise.condition());
    String message = options.getOrDefault("message", condition.isEmpty() ? "P0001" : condition);
    if (raise.format() != null) {
      Iterator<Instruction.Sql> arguments = raise.arguments().iterator();
      message =
          PLACE
              .matcher(raise.format())
              .replaceAll(
                  place ->
                      Matcher.quoteReplacement(
                          place.group().length() == 2 || !arguments.hasNext()
                              ? "%"
                              : text(arguments.next(), locals, session).orElse("<NULL>")));
    }
    SqlState state =
        switch (raise.level()) {
          case "exception" -> SqlState.RAISE_EXCEPTION;
          case "warning" -> SqlState.WARNING;
          default -> SqlState.SUCCESSFUL_COMPLETION;
        };
    var report = new PagewiseException(state, message);
    Optional.ofNullable(options.get("detail")).ifPresent(report::withDetail);
    Optional.ofNullable(options.get("hint")).ifPresent(report::withHint);
    if (!condition.isEmpty()) {
      report.withCode(
          code(condition)
              .orElseThrow(() -> PagewiseException.unsupported("the condition name " + condition)));
    }
    switch (raise.level()) {
      case "exception" -> throw report;
      case "debug", "log" -> {}
      default -> session.warn(report);
    }
  }

  /// By the type's output function, which for `boolean` is not its cast to text.
  static Optional<String> text(Instruction.Sql sql, Locals locals, SessionState session) {
    Typed typed = locals.evaluate(sql);
    return Optional.ofNullable(typed.value())
        .map(value -> locals.describe(typed.type()).codec().toText(value, session.typeSettings()));
  }

  /// An item of GET STACKED DIAGNOSTICS.
  static String item(String name, Supplier<PagewiseException> error) {
    return switch (name) {
      case "returned_sqlstate" -> error.get().code();
      case "message_text" -> error.get().message();
      case "pg_exception_detail" -> Objects.toString(error.get().detail(), "");
      case "pg_exception_hint" -> Objects.toString(error.get().hint(), "");
      default -> throw PagewiseException.unsupported("the diagnostics item " + name);
    };
  }
}

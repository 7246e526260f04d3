package io.pagewise.functions.text;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.function.Intrinsic;
import io.pagewise.functions.array.TextJoiner;
import io.pagewise.types.codec.ObjectNames;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Functions that build text from values of any type, and that quote it.
public final class Formatting {
  private static final Pattern SPECIFIER =
      Pattern.compile("%(?:(\\d+)\\$)?(-*)(?:(\\*)(?:(\\d+)\\$)?|(\\d+))?(.?)", Pattern.DOTALL);

  private Formatting() {}

  @Builtin("text_concat")
  public static @Nullable String concat(CallContext context, @Nullable Object @Nullable [] values) {
    return values == null ? null : join(context, "", values, 0);
  }

  @Intrinsic(value = "text_concat", strict = false)
  public static void concat(CallWriter call) {
    TextJoiner.writeArguments(call, false);
  }

  @Intrinsic(value = "text_concat_ws", strict = false)
  public static void concatWithSeparator(CallWriter call) {
    TextJoiner.writeArguments(call, true);
  }

  @Builtin("text_concat_ws")
  public static @Nullable String concatWithSeparator(
      CallContext context, @Nullable String separator, @Nullable Object @Nullable [] values) {
    return separator == null || values == null ? null : join(context, separator, values, 1);
  }

  private static String join(
      CallContext context, String separator, @Nullable Object[] values, int firstArgument) {
    StringJoiner out = new StringJoiner(separator);
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      if (value != null) {
        Arguments.checkedLength(
            out.add(context.argumentCodec(firstArgument + i).toText(value, context.settings()))
                .length());
      }
    }
    return out.toString();
  }

  @Builtin({"text_format", "text_format_nv"})
  public static @Nullable String format(
      CallContext context, @Nullable String template, @Nullable Object @Nullable [] values) {
    if (template == null) {
      return null;
    }
    FormatArguments arguments =
        new FormatArguments(context, values == null ? new Object[0] : values);
    StringBuilder out = new StringBuilder();
    int from = 0;
    for (Specifier specifier : context.cached(template, Specifier::allIn)) {
      out.append(template, from, specifier.start);
      out.append(specifier.isPercent() ? "%" : expand(context, specifier, arguments));
      Arguments.checkedLength(out.length());
      from = specifier.end;
    }
    return out.append(template, from, template.length()).toString();
  }

  /// A `%` and what follows it.
  private record Specifier(
      int start,
      int end,
      @Nullable String position,
      boolean leftAligned,
      boolean takesWidth,
      @Nullable String widthPosition,
      @Nullable String width,
      String kind) {
    static List<Specifier> allIn(String template) {
      return SPECIFIER
          .matcher(template)
          .results()
          .map(
              found ->
                  new Specifier(
                      found.start(),
                      found.end(),
                      found.group(1),
                      !"".equals(found.group(2)),
                      found.group(3) != null,
                      found.group(4),
                      found.group(5),
                      requireNonNull(found.group(6))))
          .toList();
    }

    boolean isPercent() {
      return end - start == 2 && kind.equals("%");
    }
  }

  private static String expand(
      CallContext context, Specifier specifier, FormatArguments arguments) {
    String kind = specifier.kind;
    if (!List.of("s", "I", "L").contains(kind)) {
      throw Arguments.invalid(
              kind.isEmpty()
                  ? "unterminated format() type specifier"
                  : "unrecognized format() type specifier \"" + kind + "\"")
          .withHint("For a single \"%\" use \"%%\".");
    }
    String widthText =
        specifier.takesWidth ? arguments.take(specifier.widthPosition) : specifier.width;
    long width =
        widthText == null
            ? 0
            : (Long) context.codec(Oids.INT4).fromText(widthText, -1, context.settings());
    String value = arguments.take(specifier.position);
    String text =
        switch (kind) {
          case "s" -> value == null ? "" : value;
          case "L" -> quoteNullable(value);
          default -> {
            if (value == null) {
              throw new PagewiseException(
                  SqlState.NULL_VALUE_NOT_ALLOWED,
                  "null values cannot be formatted as an SQL identifier");
            }
            yield quoteIdentifier(context, value);
          }
        };
    if (width == 0) {
      return text;
    }
    String padding =
        " ".repeat(Arguments.checkedLength(Math.max(0, Math.abs(width) - Texts.length(text))));
    return width < 0 || specifier.leftAligned ? text + padding : padding + text;
  }

  /// The arguments of `format`, which are taken in turn or by position.
  private static final class FormatArguments {
    private final CallContext context;
    private final @Nullable Object[] values;
    private int taken;

    FormatArguments(CallContext context, @Nullable Object[] values) {
      this.context = context;
      this.values = values;
    }

    @Nullable String take(@Nullable String position) {
      taken = position == null ? taken + 1 : (int) Double.parseDouble(position);
      if (taken == 0) {
        throw Arguments.invalid("format specifies argument 0, but arguments are numbered from 1");
      }
      if (taken > values.length) {
        throw Arguments.invalid("too few arguments for format()");
      }
      Object value = values[taken - 1];
      return value == null ? null : context.argumentCodec(taken).toText(value, context.settings());
    }
  }

  @Builtin("quote_ident")
  public static String quoteIdentifier(CallContext context, String name) {
    return ObjectNames.of(context.types().system(), context.settings()).quote(name);
  }

  @Builtin("quote_literal")
  public static String quoteLiteral(String text) {
    return (text.contains("\\") ? "E'" : "'") + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  @Builtin("quote_nullable")
  public static String quoteNullable(@Nullable String text) {
    return text == null ? "NULL" : quoteLiteral(text);
  }
}

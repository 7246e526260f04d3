package io.pagewise.functions.text;

import static io.pagewise.engine.function.CallWriter.RESULT;
import static io.pagewise.engine.function.CallWriter.invocation;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.engine.bytes.StoredText;
import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.function.Intrinsic;
import io.pagewise.engine.function.Trait;
import io.pagewise.engine.vector.NativeBytes;
import io.pagewise.engine.vector.NativeText;
import io.pagewise.functions.array.ArrayFunctions;
import io.pagewise.functions.number.IntegerFunctions;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.TextEncoding;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/// Measuring, cutting, searching and changing `text`.
public final class TextFunctions {
  private static final String SEARCHES = "substring searches";

  private TextFunctions() {}

  @Builtin(value = "textcat", traits = Trait.TOTAL)
  public static String concatenate(String left, String right) {
    Arguments.checkedLength((long) left.length() + right.length());
    return left.concat(right);
  }

  @Intrinsic("textcat")
  public static void concatenate(CallWriter call) {
    call.attempt(invocation(StoredText.class, "concatenate", call.take(0), call.take(1), RESULT));
  }

  @Builtin(value = "textlen", traits = Trait.TOTAL)
  public static int length(String text) {
    return Texts.length(text);
  }

  @Intrinsic("textlen")
  public static void length(CallWriter call) {
    call.result(
        isUtf8(call)
            ? invocation(NativeText.class, "characters", call.take(0))
            : call.takeLength(0));
  }

  /// Any other encoding that is served has one byte to a character.
  private static boolean isUtf8(CallWriter call) {
    return call.context().types().system().charset().equals(UTF_8);
  }

  @Builtin({"textoctetlen", "bpcharoctetlen"})
  public static int octetLength(CallContext context, String text) {
    return context.types().encoding().encode(text).length;
  }

  @Builtin(value = "lower", traits = Trait.TOTAL)
  public static String lower(CallContext context, String text) {
    return context.locale().lower(text);
  }

  @Intrinsic("lower")
  public static void lower(CallWriter call) {
    if (call.context().locale().pairsPlainI()) {
      call.attempt(invocation(StoredText.class, "changeCase", call.take(0), "'A'", RESULT));
    }
  }

  @Builtin(value = "upper", traits = Trait.TOTAL)
  public static String upper(CallContext context, String text) {
    return context.locale().upper(text);
  }

  @Intrinsic("upper")
  public static void upper(CallWriter call) {
    if (call.context().locale().pairsPlainI()) {
      call.attempt(invocation(StoredText.class, "changeCase", call.take(0), "'a'", RESULT));
    }
  }

  @Builtin("initcap")
  public static String initcap(CallContext context, String text) {
    return context.locale().initcap(text);
  }

  @Builtin("casefold")
  public static String casefold(CallContext context, String text) {
    return context.locale().casefold(text);
  }

  @Builtin("text_substr")
  public static String substring(String text, int start, int length) {
    Texts.checkSubstringLength(length);
    return Texts.slice(text, start - 1L, start - 1L + length);
  }

  @Intrinsic({"text_substr", "text_substr_no_len"})
  public static void substring(CallWriter call) {
    if (isUtf8(call)) {
      String text = call.take(0);
      String skipped = call.take(1) + " - 1L";
      String count = call.context().argumentTypes().size() > 2 ? call.take(2) : "Long.MAX_VALUE";
      call.attempt(invocation(StoredText.class, "slice", text, skipped, count, RESULT));
    }
  }

  @Builtin("text_substr_no_len")
  public static String substring(String text, int start) {
    return Texts.slice(text, start - 1L, Long.MAX_VALUE);
  }

  @Builtin(value = "text_left", traits = Trait.TOTAL)
  public static String left(String text, int count) {
    return Texts.slice(text, 0, count < 0 ? length(text) + count : count);
  }

  @Intrinsic("text_left")
  public static void left(CallWriter call) {
    if (isUtf8(call)) {
      call.attempt(invocation(StoredText.class, "slice", call.take(0), "0L", call.take(1), RESULT));
    }
  }

  @Builtin(value = "text_right", traits = Trait.TOTAL)
  public static String right(String text, int count) {
    return Texts.slice(text, count < 0 ? -count : length(text) - count, Long.MAX_VALUE);
  }

  @Intrinsic("text_right")
  public static void right(CallWriter call) {
    if (isUtf8(call)) {
      call.attempt(invocation(StoredText.class, "right", call.take(0), call.take(1), RESULT));
    }
  }

  @Builtin("textoverlay")
  public static String overlay(String text, String inserted, int start, int count) {
    return substring(text, 1, Math.max(start, 0) - 1)
        + inserted
        + substring(text, IntegerFunctions.addInt4(start, count));
  }

  @Builtin("textoverlay_no_len")
  public static String overlay(String text, String inserted, int start) {
    return overlay(text, inserted, start, length(inserted));
  }

  @Builtin("textpos")
  public static int position(CallContext context, String text, String wanted) {
    Texts.requireDeterministic(context, SEARCHES);
    int offset = Searches.find(context, text, wanted, 0);
    return offset < 0 ? 0 : text.codePointCount(0, offset) + 1;
  }

  @Intrinsic("textpos")
  public static void position(CallWriter call) {
    if (isUtf8(call) && call.context().locale().deterministic()) {
      call.attempt(invocation(StoredText.class, "position", call.take(0), call.take(1)));
    }
  }

  @Builtin("text_starts_with")
  public static boolean startsWith(CallContext context, String text, String prefix) {
    Texts.requireDeterministic(context, SEARCHES);
    return text.startsWith(prefix);
  }

  @Intrinsic("text_starts_with")
  public static void startsWith(CallWriter call) {
    if (call.context().locale().deterministic()) {
      call.result(invocation(StoredText.class, "startsWith", call.take(0), call.take(1)));
    }
  }

  @Builtin("replace_text")
  public static String replace(CallContext context, String text, String from, String to) {
    if (from.isEmpty()) {
      return text;
    }
    List<String> pieces = split(context, text, from);
    Arguments.checkedLength(text.length() + (pieces.size() - 1L) * (to.length() - from.length()));
    return String.join(to, pieces);
  }

  @Intrinsic("replace_text")
  public static void replace(CallWriter call) {
    if (call.context().locale().deterministic()) {
      call.attempt(
          invocation(
              StoredText.class, "replace", call.take(0), call.take(1), call.take(2), RESULT));
    }
  }

  @Builtin("split_part")
  public static String splitPart(CallContext context, String text, String delimiter, int field) {
    if (field == 0) {
      throw Arguments.invalid("field position must not be zero");
    }
    List<String> pieces = split(context, text, delimiter);
    int index = field > 0 ? field - 1 : pieces.size() + field;
    return index >= 0 && index < pieces.size() ? pieces.get(index) : "";
  }

  @Intrinsic("split_part")
  public static void splitPart(CallWriter call) {
    if (call.context().locale().deterministic()) {
      call.attempt(
          invocation(
              StoredText.class, "splitPart", call.take(0), call.take(1), call.take(2), RESULT));
    }
  }

  /// @param nullText optionally, the piece that stands for NULL
  @Builtin({"text_to_array", "text_to_array_null"})
  public static @Nullable ArrayValue toArray(
      CallContext context,
      @Nullable String text,
      @Nullable String delimiter,
      @Nullable Object[] nullText) {
    if (text == null) {
      return null;
    }
    List<@Nullable Object> fields = new ArrayList<>();
    for (String piece :
        delimiter == null
            ? Stoppable.toList(text.codePoints().mapToObj(Character::toString))
            : split(context, text, delimiter)) {
      fields.add(nullText.length > 0 && piece.equals(nullText[0]) ? null : piece);
    }
    return ArrayValue.of(Oids.TEXT, fields);
  }

  @Builtin({"text_to_table", "text_to_table_null"})
  public static Iterator<@Nullable Object> toTable(
      CallContext context,
      @Nullable String text,
      @Nullable String delimiter,
      @Nullable Object[] nullText) {
    ArrayValue array = toArray(context, text, delimiter, nullText);
    return ArrayFunctions.unnest(array == null ? ArrayValue.empty(Oids.TEXT) : array);
  }

  /// An empty text has no pieces, and an empty delimiter does not split.
  private static List<String> split(CallContext context, String text, String delimiter) {
    if (text.isEmpty() || delimiter.isEmpty()) {
      return text.isEmpty() ? List.of() : List.of(text);
    }
    Texts.requireDeterministic(context, SEARCHES);
    List<String> pieces = new ArrayList<>();
    int start = 0;
    for (int end = Searches.find(context, text, delimiter, 0);
        end >= 0;
        end = Searches.find(context, text, delimiter, start)) {
      Stoppable.checkAfter(pieces.size());
      pieces.add(text.substring(start, end));
      start = end + delimiter.length();
    }
    pieces.add(text.substring(start));
    return pieces;
  }

  @Builtin("translate")
  public static String translate(CallContext context, String text, String from, String to) {
    int[] replacements = to.codePoints().toArray();
    StringBuilder out = new StringBuilder(text.length());
    for (int character : text.codePoints().toArray()) {
      if (from.length() > Searches.SHORT) {
        context.checkCancelled();
      }
      int offset = from.indexOf(character);
      int index = offset < 0 ? -1 : from.codePointCount(0, offset);
      if (index < replacements.length) {
        out.appendCodePoint(index < 0 ? character : replacements[index]);
      }
    }
    return out.toString();
  }

  @Builtin("ltrim")
  public static String trimLeft(String text, String characters) {
    IntPredicate trimmed = Searches.among(characters);
    int start = 0;
    while (start < text.length() && trimmed.test(text.codePointAt(start))) {
      start += Character.charCount(text.codePointAt(start));
    }
    return text.substring(start);
  }

  @Builtin("rtrim")
  public static String trimRight(String text, String characters) {
    IntPredicate trimmed = Searches.among(characters);
    int end = text.length();
    while (end > 0 && trimmed.test(text.codePointBefore(end))) {
      end -= Character.charCount(text.codePointBefore(end));
    }
    return text.substring(0, end);
  }

  @Builtin("btrim")
  public static String trim(String text, String characters) {
    return trimRight(trimLeft(text, characters), characters);
  }

  @Builtin("ltrim1")
  public static String trimLeft(String text) {
    return trimLeft(text, " ");
  }

  @Intrinsic("ltrim1")
  public static void trimLeft(CallWriter call) {
    call.attempt(invocation(StoredText.class, "trim", call.take(0), "false", RESULT));
  }

  @Builtin(value = "rtrim1", traits = Trait.TOTAL)
  public static String trimRight(String text) {
    return trimRight(text, " ");
  }

  @Intrinsic("rtrim1")
  public static void trimRight(CallWriter call) {
    call.slice(0, "0", invocation(NativeBytes.class, "trimmedLength", call.take(0)));
  }

  @Builtin("btrim1")
  public static String trim(String text) {
    return trim(text, " ");
  }

  @Intrinsic("btrim1")
  public static void trim(CallWriter call) {
    call.attempt(invocation(StoredText.class, "trim", call.take(0), "true", RESULT));
  }

  @Builtin("lpad")
  public static String padLeft(String text, int length, String fill) {
    return padding(text, length, fill) + Texts.slice(text, 0, length);
  }

  @Builtin("rpad")
  public static String padRight(String text, int length, String fill) {
    return Texts.slice(text, 0, length) + padding(text, length, fill);
  }

  private static String padding(String text, int length, String fill) {
    int missing = Math.max(length, 0) - length(text);
    return fill.isEmpty()
        ? ""
        : Texts.slice(repeat(fill, Math.ceilDiv(missing, length(fill))), 0, missing);
  }

  @Builtin("repeat")
  public static String repeat(String text, int count) {
    Arguments.checkedLength((long) text.length() * Math.max(count, 0));
    return text.repeat(Math.max(count, 0));
  }

  @Builtin("text_reverse")
  public static String reverse(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  @Builtin("ascii")
  public static int ascii(CallContext context, String text) {
    if (text.isEmpty()) {
      return 0;
    }
    TextEncoding encoding = context.types().encoding();
    if (encoding.isUtf8()) {
      return text.codePointAt(0);
    }
    byte[] bytes = encoding.encode(left(text, 1));
    if (bytes.length > 1) {
      throw new PagewiseException(SqlState.PROGRAM_LIMIT_EXCEEDED, "requested character too large");
    }
    return bytes[0] & 0xFF;
  }

  @Builtin("chr")
  public static String character(CallContext context, int code) {
    TextEncoding encoding = context.types().encoding();
    int largest =
        encoding.isUtf8()
            ? Character.MAX_CODE_POINT
            : encoding.charset().newEncoder().maxBytesPerChar() > 1 ? 0x7F : 0xFF;
    if (code < 0 && context.types().majorVersion() >= 15) {
      throw Arguments.invalid("character number must be positive");
    }
    if (code <= 0 || code > largest || Character.getType(code) == Character.SURROGATE) {
      throw new PagewiseException(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          code == 0
              ? "null character not permitted"
              : "requested character %s for encoding: %d"
                  .formatted(code > 0 && code <= largest ? "not valid" : "too large", code));
    }
    return encoding.isUtf8() ? Character.toString(code) : encoding.decode(new byte[] {(byte) code});
  }
}

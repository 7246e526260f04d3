package io.pagewise.functions.text;

import static io.pagewise.engine.function.CallWriter.RESULT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.function.Intrinsic;
import io.pagewise.engine.function.Trait;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.Likeness;
import io.pagewise.types.collation.Collation;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;

/// LIKE and ILIKE.
public final class LikeFunctions {
  private static final char ZERO_BYTE = 0x100;

  private LikeFunctions() {}

  @Builtin(
      value = "textlike",
      traits = {Trait.TOTAL, Trait.LIKE})
  public static boolean like(CallContext context, String text, String pattern) {
    if (context.types().majorVersion() >= 18 && !context.locale().deterministic()) {
      return CollatedLike.matches(context, text, pattern);
    }
    return context
        .cached(
            pattern,
            _ -> {
              Texts.requireDeterministic(context, "LIKE");
              return LikePattern.compile(pattern);
            })
        .matches(context, text);
  }

  @Intrinsic({"textlike", "namelike"})
  public static void like(CallWriter call) {
    onBytes(call, "");
  }

  @Builtin(value = "namelike", traits = Trait.TOTAL)
  public static boolean nameLike(CallContext context, String name, String pattern) {
    return like(context, name, pattern);
  }

  @Builtin(
      value = {"textnlike", "namenlike"},
      traits = Trait.TOTAL)
  public static boolean notLike(CallContext context, String text, String pattern) {
    return !like(context, text, pattern);
  }

  @Intrinsic({"textnlike", "namenlike"})
  public static void notLike(CallWriter call) {
    onBytes(call, "!");
  }

  private static void onBytes(CallWriter call, String negation) {
    CallContext context = call.context();
    Codec text = context.argumentCodec(1);
    if (call.constant(1) instanceof String pattern
        && text.equality(context.collation()) == Likeness.PLAIN) {
      Wildcards.of(text.encode(pattern), call.constants())
          .map(wildcards -> call.pass(Wildcards.class, wildcards))
          .ifPresent(name -> call.result(negation + name + ".matches(" + call.take(0) + ")"));
    }
  }

  @Builtin(
      value = {"texticlike", "nameiclike"},
      traits = Trait.TOTAL)
  public static boolean likeIgnoringCase(CallContext context, String text, String pattern) {
    return context
        .cached(
            pattern,
            _ -> {
              Texts.requireDeterministic(context, "ILIKE");
              return LikePattern.compile(context.locale().lower(pattern));
            })
        .matches(context, context.locale().lower(text));
  }

  @Builtin(
      value = {"texticnlike", "nameicnlike"},
      traits = Trait.TOTAL)
  public static boolean notLikeIgnoringCase(CallContext context, String text, String pattern) {
    return !likeIgnoringCase(context, text, pattern);
  }

  @Intrinsic({"texticlike", "nameiclike"})
  public static void likeIgnoringCase(CallWriter call) {
    onLoweredBytes(call, true);
  }

  @Intrinsic({"texticnlike", "nameicnlike"})
  public static void notLikeIgnoringCase(CallWriter call) {
    onLoweredBytes(call, false);
  }

  private static void onLoweredBytes(CallWriter call, boolean wanted) {
    Collation locale = call.context().locale();
    if (call.constant(1) instanceof String pattern
        && locale.deterministic()
        && locale.pairsPlainI()) {
      Wildcards.of(call.context().argumentCodec(1).encode(locale.lower(pattern)), call.constants())
          .map(wildcards -> call.pass(Wildcards.class, wildcards))
          .ifPresent(
              name ->
                  call.attempt(
                      "%s.matchesLowered(%s, %s, %s)"
                          .formatted(name, call.take(0), wanted, RESULT)));
    }
  }

  @Builtin("bytealike")
  public static boolean bytesLike(CallContext context, byte[] bytes, byte[] pattern) {
    return LikePattern.compile(asText(pattern)).matches(context, asText(bytes));
  }

  @Builtin("byteanlike")
  public static boolean bytesNotLike(CallContext context, byte[] bytes, byte[] pattern) {
    return !bytesLike(context, bytes, pattern);
  }

  /// A character for each byte, with a stand-in for zero, which text cannot hold.
  private static String asText(byte[] bytes) {
    return new String(bytes, ISO_8859_1).replace('\0', ZERO_BYTE);
  }

  @Builtin("like_escape_bytea")
  public static byte[] withBackslashes(byte[] pattern, byte[] escape) {
    return withBackslashes(new String(pattern, ISO_8859_1), new String(escape, ISO_8859_1))
        .getBytes(ISO_8859_1);
  }

  /// Rewrites a pattern with an ESCAPE clause to use the backslash.
  @Builtin("like_escape")
  public static String withBackslashes(String pattern, String escapeText) {
    int escape = escapeCharacter(escapeText);
    StringBuilder out = new StringBuilder();
    boolean escaped = false;
    for (int character : pattern.codePoints().toArray()) {
      if (character == escape && !escaped) {
        out.append('\\');
        escaped = true;
      } else {
        out.append(character == '\\' && !escaped ? "\\" : "").appendCodePoint(character);
        escaped = false;
      }
    }
    return out.toString();
  }

  /// The character of an ESCAPE clause, or -1 for none.
  public static int escapeCharacter(String escape) {
    if (Texts.length(escape) > 1) {
      throw new PagewiseException(SqlState.INVALID_ESCAPE_SEQUENCE, "invalid escape string")
          .withHint("Escape string must be empty or one character.");
    }
    return escape.isEmpty() ? -1 : escape.codePointAt(0);
  }
}

package io.pagewise.functions.text;

import io.pagewise.engine.function.CallContext;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.BitSet;

/// LIKE under a nondeterministic collation. The text between two wildcards matches any stretch that
/// the collation holds equal to it, of whatever length.
final class CollatedLike {
  private CollatedLike() {}

  static boolean matches(CallContext context, String text, String pattern) {
    var reached = new BitSet();
    reached.set(0);
    var literal = new StringBuilder();
    for (int i = 0; i < pattern.length(); i++) {
      char next = pattern.charAt(i);
      if (next == '%' || next == '_') {
        reached =
            afterWildcard(text, afterLiteral(context, text, reached, literal, false), next == '%');
        literal.setLength(0);
      } else if (next == '\\' && ++i == pattern.length()) {
        throw new PagewiseException(
            SqlState.INVALID_ESCAPE_SEQUENCE, "LIKE pattern must not end with escape character");
      } else {
        literal.append(pattern.charAt(i));
      }
    }
    return afterLiteral(context, text, reached, literal, true).get(text.length());
  }

  private static BitSet afterWildcard(String text, BitSet before, boolean many) {
    var after = new BitSet();
    if (!many) {
      before.stream().filter(at -> at < text.length()).forEach(at -> after.set(step(text, at)));
    } else if (!before.isEmpty()) {
      for (int at = before.nextSetBit(0); at <= text.length(); at = step(text, at)) {
        after.set(at);
      }
    }
    return after;
  }

  private static BitSet afterLiteral(
      CallContext context, String text, BitSet before, StringBuilder literal, boolean last) {
    if (literal.isEmpty()) {
      return before;
    }
    String wanted = literal.toString();
    Codec codec = context.codec(Oids.TEXT);
    var after = new BitSet();
    for (int from : before.stream().filter(at -> at < text.length()).toArray()) {
      for (int to = last ? text.length() : from; to <= text.length(); to = step(text, to)) {
        context.checkCancelled();
        if (!after.get(to) && codec.equal(text.substring(from, to), wanted, context.collation())) {
          after.set(to);
        }
      }
    }
    return after;
  }

  private static int step(String text, int at) {
    return at + (at < text.length() ? Character.charCount(text.codePointAt(at)) : 1);
  }
}

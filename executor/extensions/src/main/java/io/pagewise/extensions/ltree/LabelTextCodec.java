package io.pagewise.extensions.ltree;

import io.pagewise.types.codec.Likeness;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.TypedCodec;
import io.pagewise.types.codec.Types;
import io.pagewise.types.collation.CharacterClass;
import io.pagewise.types.collation.Collation;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.TextEncoding;

/// What the three types share. Their binary form is a version and their text, and their stored
/// parts are aligned to 8 bytes.
abstract class LabelTextCodec<T> extends TypedCodec<T> {
  static final int ALIGNMENT = 8;
  private static final int BINARY_VERSION = 1;

  final TextEncoding encoding;
  private final Collation locale;

  /// Hyphens and longer labels came together.
  private final boolean since16;

  LabelTextCodec(String name, Class<T> box, Types types) {
    super(name, box, Likeness.OPAQUE);
    encoding = types.encoding();
    locale = types.collations().characterTypes();
    since16 = types.majorVersion() >= 16;
  }

  /// Checks a label of the input `text`.
  final String label(String label, String text) {
    boolean valid =
        label
            .codePoints()
            .allMatch(c -> c == '_' || (c == '-' && since16) || locale.is(CharacterClass.ALNUM, c));
    if (label.isEmpty() || !valid) {
      throw syntaxError(text);
    }
    int limit = since16 ? 1000 : 255;
    if (label.codePointCount(0, label.length()) > limit) {
      throw new PagewiseException(SqlState.NAME_TOO_LONG, "label string is too long")
          .withDetail("A label has at most " + limit + " characters.");
    }
    return label;
  }

  final PagewiseException syntaxError(String text) {
    return new PagewiseException(SqlState.SYNTAX_ERROR, name + " syntax error")
        .withDetail("The text is \"" + text + "\".");
  }

  @Override
  protected final String format(T value, TypeSettings settings) {
    return String.valueOf(value);
  }

  @Override
  protected final T receive(DatumReader in, int modifier, TypeSettings settings) {
    in.check(in.u8() == BINARY_VERSION, "its version is unknown");
    return parse(encoding.fromClient(in.rest()), modifier, settings);
  }

  @Override
  protected final void send(DatumWriter out, T value, TypeSettings settings) {
    out.u8(BINARY_VERSION).bytes(encoding.toClient(format(value, settings)));
  }
}

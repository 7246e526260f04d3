package io.pagewise.types.codec;

import io.pagewise.types.collation.Collation;
import io.pagewise.types.collation.Collations;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.memory.Bytes;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.JsonText;
import io.pagewise.types.value.TextEncoding;
import io.pagewise.types.value.XmlText;
import java.util.Arrays;
import java.util.Comparator;

/// The types that are text in the database's encoding.
final class TextCodec extends TypedCodec<String> {
  private final int oid;
  private final TextEncoding encoding;
  private final Collations collations;
  private final boolean collatable;

  TextCodec(Types types, PgType type) {
    super(type.name(), String.class, Likeness.OPAQUE);
    oid = type.oid();
    encoding = types.encoding();
    collations = types.collations();
    collatable = type.collation() != 0;
  }

  @Override
  public Object decode(byte[] datum) {
    return oid == Oids.NAME
        ? Bytes.cString(datum, 0, datum.length, encoding.charset())
        : encoding.decode(datum);
  }

  @Override
  public byte[] encode(Object value) {
    return encoding.encode(cast(value));
  }

  @Override
  protected String read(DatumReader in) {
    return cast(decode(in.rest()));
  }

  @Override
  protected void write(DatumWriter out, String value) {
    out.bytes(encode(value));
  }

  @Override
  protected String receive(DatumReader in, int modifier, TypeSettings settings) {
    return parse(encoding.fromClient(in.rest()), modifier, settings);
  }

  @Override
  protected void send(DatumWriter out, String value, TypeSettings settings) {
    out.bytes(encoding.toClient(format(value, settings)));
  }

  @Override
  protected String format(String value, TypeSettings settings) {
    return oid == Oids.XML ? XmlText.format(value) : value;
  }

  @Override
  protected String parse(String text, int modifier, TypeSettings settings) {
    if (!encoding.isUtf8()) {
      encoding.encode(text);
    }
    switch (oid) {
      case Oids.JSON -> JsonText.validate(text);
      case Oids.XML -> XmlText.validate(text, false);
      case Oids.PG_NODE_TREE -> throw Codecs.noInput(name);
      default -> {}
    }
    if (oid == Oids.NAME) {
      return Identifiers.truncate(text, encoding);
    }
    return modifier >= 4 && (oid == Oids.BPCHAR || oid == Oids.VARCHAR)
        ? fit(text, modifier - 4)
        : text;
  }

  private String fit(String text, int length) {
    int excess = text.codePointCount(0, text.length()) - length;
    if (excess <= 0) {
      return oid == Oids.BPCHAR ? text + " ".repeat(-excess) : text;
    }
    if (!text.endsWith(" ".repeat(excess))) {
      throw new PagewiseException(
          SqlState.STRING_DATA_RIGHT_TRUNCATION,
          "value too long for type %s(%d)"
              .formatted(oid == Oids.BPCHAR ? "character" : "character varying", length));
    }
    return text.substring(0, text.length() - excess);
  }

  /// The part of a value that comparisons see.
  private String significant(String value) {
    int end = value.length();
    while (oid == Oids.BPCHAR && end > 0 && value.charAt(end - 1) == ' ') {
      end--;
    }
    return value.substring(0, end);
  }

  private Collation collation(int collation) {
    return collations.get(
        !collatable || (collation == 0 && oid == Oids.NAME) ? Oids.C_COLLATION : collation);
  }

  private boolean deterministic(int collation) {
    return collation == 0 || collation(collation).deterministic();
  }

  @Override
  protected Comparator<String> comparator(int collation) {
    if (oid == Oids.JSON || oid == Oids.XML) {
      return super.comparator(collation);
    }
    Collation order = collation(collation);
    return oid == Oids.BPCHAR
        ? Comparator.comparing(this::significant, order::compare)
        : order::compare;
  }

  @Override
  public boolean equal(Object left, Object right, int collation) {
    if (oid == Oids.JSON || oid == Oids.XML) {
      throw new PagewiseException(
          SqlState.UNDEFINED_FUNCTION, "could not identify an equality operator for type " + name);
    }
    return deterministic(collation)
        ? significant(cast(left)).equals(significant(cast(right)))
        : super.equal(left, right, collation);
  }

  @Override
  protected long hashOf(String value, int collation) {
    return deterministic(collation)
        ? significant(value).hashCode()
        : Arrays.hashCode(collation(collation).equalityKey(significant(value)));
  }

  @Override
  public Likeness equality(int collation) {
    return likeness(deterministic(collation));
  }

  @Override
  public Likeness ordering(int collation) {
    return likeness(
        collation == 0 ? !collatable || oid == Oids.NAME : collation(collation).byteOrder());
  }

  private Likeness likeness(boolean byBytes) {
    if (!byBytes) {
      return Likeness.OPAQUE;
    }
    return oid == Oids.BPCHAR ? Likeness.PADDED : Likeness.PLAIN;
  }
}

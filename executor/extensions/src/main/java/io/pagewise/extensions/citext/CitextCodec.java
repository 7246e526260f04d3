package io.pagewise.extensions.citext;

import io.pagewise.types.codec.Likeness;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.TypedCodec;
import io.pagewise.types.codec.Types;
import io.pagewise.types.collation.Collation;
import io.pagewise.types.collation.Collations;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.TextEncoding;
import java.util.Comparator;

/// Text that is compared in the lower case of the database's own locale, whatever its collation.
final class CitextCodec extends TypedCodec<String> {
  private final TextEncoding encoding;
  private final Collations collations;
  private final Collation database;

  CitextCodec(Types types) {
    super("citext", String.class, Likeness.OPAQUE);
    encoding = types.encoding();
    collations = types.collations();
    database = collations.get(Oids.DEFAULT_COLLATION);
  }

  @Override
  protected String read(DatumReader in) {
    return encoding.decode(in.rest());
  }

  @Override
  protected void write(DatumWriter out, String value) {
    out.bytes(encoding.encode(value));
  }

  @Override
  protected String receive(DatumReader in, int modifier, TypeSettings settings) {
    return encoding.fromClient(in.rest());
  }

  @Override
  protected void send(DatumWriter out, String value, TypeSettings settings) {
    out.bytes(encoding.toClient(value));
  }

  @Override
  protected String format(String value, TypeSettings settings) {
    return value;
  }

  @Override
  protected String parse(String text, int modifier, TypeSettings settings) {
    return text;
  }

  @Override
  protected Comparator<String> comparator(int collation) {
    return Comparator.comparing(database::lower, collations.get(collation)::compare);
  }

  @Override
  public boolean equal(Object left, Object right, int collation) {
    return left.equals(right) || database.lower(cast(left)).equals(database.lower(cast(right)));
  }

  @Override
  protected long hashOf(String value, int collation) {
    return database.lower(value).hashCode();
  }
}

package io.pagewise.server.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pagewise.engine.bytes.ArrayPrinter;
import io.pagewise.engine.bytes.ByteSink;
import io.pagewise.engine.bytes.JsonbPrinter;
import io.pagewise.engine.bytes.NumberBytes;
import io.pagewise.engine.bytes.StoredUuids;
import io.pagewise.engine.vector.Vector;
import io.pagewise.engine.vector.Views;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.datetime.Zone;
import io.pagewise.types.error.PagewiseException;

/// Writes the text or binary form of a value that is not NULL. Common types go straight from their
/// slots, and the rest through their codecs. For one thread.
@FunctionalInterface
public interface ValueEncoder {
  void write(Vector vector, int row, ByteSink out);

  static ValueEncoder of(PgType type, boolean binary, Dialect dialect) {
    if (isString(type.oid())) {
      return type.oid() != Oids.NAME && dialect.stored().equals(dialect.client())
          ? (vector, row, out) -> out.view(vector.view(row))
          : boxedText(type, dialect);
    }
    return binary ? binary(type, dialect) : text(type, dialect);
  }

  /// Whether a type's text and binary forms are both just its characters.
  static boolean isString(int type) {
    return type == Oids.TEXT
        || type == Oids.VARCHAR
        || type == Oids.BPCHAR
        || type == Oids.JSON
        || type == Oids.NAME;
  }

  private static ValueEncoder text(PgType type, Dialect dialect) {
    ValueEncoder boxed = boxedText(type, dialect);
    return switch (type.oid()) {
      case Oids.BOOL -> (vector, row, out) -> out.int8(vector.getLong(row) == 0 ? 'f' : 't');
      case Oids.INT2, Oids.INT4, Oids.INT8, Oids.OID ->
          (vector, row, out) -> out.decimal(vector.getLong(row));
      case Oids.NUMERIC -> shortcut(NumberBytes::print, boxed);
      case Oids.DATE -> dialect.isoDates() ? shortcut(SlotText::date, boxed) : boxed;
      case Oids.TIMESTAMP -> dialect.isoDates() ? shortcut(SlotText::timestamp, boxed) : boxed;
      case Oids.TIMESTAMPTZ -> {
        Zone zone = dialect.settings().zone();
        yield dialect.isoDates()
            ? shortcut((slot, out) -> SlotText.instant(slot, zone, out), boxed)
            : boxed;
      }
      case Oids.UUID ->
          (vector, row, out) -> StoredUuids.print(Views.address(vector.view(row)), out);
      default -> dialect.stored().equals(dialect.client()) ? fromStoredText(type, boxed) : boxed;
    };
  }

  private static ValueEncoder fromStoredText(PgType type, ValueEncoder otherwise) {
    if (type.oid() == Oids.JSONB) {
      return (vector, row, out) ->
          JsonbPrinter.print(Views.address(vector.view(row)), Views.length(vector.view(row)), out);
    }
    ArrayPrinter list = ArrayPrinter.of(type);
    return list == null
        ? otherwise
        : (vector, row, out) -> {
          if (!list.print(Views.address(vector.view(row)), Views.length(vector.view(row)), out)) {
            otherwise.write(vector, row, out);
          }
        };
  }

  private static ValueEncoder shortcut(SlotText.Writer writer, ValueEncoder otherwise) {
    return (vector, row, out) -> {
      if (!writer.write(vector.getLong(row), out)) {
        otherwise.write(vector, row, out);
      }
    };
  }

  private static ValueEncoder boxedText(PgType type, Dialect dialect) {
    return (vector, row, out) ->
        out.bytes(
            Text.encode(
                type.codec().toText(requireNonNull(vector.get(row)), dialect.settings()),
                dialect.client()));
  }

  private static ValueEncoder binary(PgType type, Dialect dialect) {
    return switch (type.oid()) {
      case Oids.BOOL -> (vector, row, out) -> out.int8((int) vector.getLong(row));
      case Oids.INT2 -> (vector, row, out) -> out.int16((int) vector.getLong(row));
      case Oids.INT4, Oids.OID, Oids.DATE ->
          (vector, row, out) -> out.int32((int) vector.getLong(row));
      case Oids.INT8, Oids.FLOAT8, Oids.TIME, Oids.TIMESTAMP, Oids.TIMESTAMPTZ ->
          (vector, row, out) -> out.int64(vector.getLong(row));
      case Oids.FLOAT4 ->
          (vector, row, out) -> out.int32(Float.floatToRawIntBits((float) vector.getDouble(row)));
      case Oids.BYTEA, Oids.UUID -> (vector, row, out) -> out.view(vector.view(row));
      default ->
          (vector, row, out) ->
              out.bytes(boxedBinary(type, requireNonNull(vector.get(row)), dialect));
    };
  }

  /// Codecs write the strings inside a binary form in UTF-8, which another client would misread.
  private static byte[] boxedBinary(PgType type, Object value, Dialect dialect) {
    if (!dialect.client().equals(UTF_8)
        && type.codec().toText(value, dialect.settings()).chars().anyMatch(c -> c > 0x7F)) {
      throw PagewiseException.unsupported(
              "the binary form of non-ASCII " + type.name() + " outside UTF8")
          .withHint("Fetch the column as text.");
    }
    return type.codec().toBinary(value, dialect.settings());
  }
}

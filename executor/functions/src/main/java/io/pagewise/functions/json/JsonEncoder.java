package io.pagewise.functions.json;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.Types;
import io.pagewise.types.datetime.DateTimeText;
import io.pagewise.types.system.CastMethod;
import io.pagewise.types.system.CastRow;
import io.pagewise.types.system.OidRanges;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.JsonText;
import io.pagewise.types.value.Jsonb;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Writes SQL values as JSON text. Threads may share it.
public final class JsonEncoder {

  private final CallContext context;
  private final Types types;
  private final TypeSettings settings;

  private JsonEncoder(CallContext context) {
    this.context = context;
    types = context.types();
    settings = context.settings();
  }

  public static JsonEncoder of(CallContext context) {
    return new JsonEncoder(context);
  }

  public String encode(@Nullable Object value, int type) {
    return encode(value, type, ",");
  }

  /// @param separator what stands between the outermost elements or fields
  String encode(@Nullable Object value, int type, String separator) {
    StringBuilder out = new StringBuilder();
    append(out, value, type, separator);
    return out.toString();
  }

  /// A scalar as an object's key, in quotes.
  public String key(Object value, int type) {
    int base = types.get(type).base().oid();
    if (value instanceof ArrayValue
        || value instanceof RowValue
        || base == Oids.JSON
        || base == Oids.JSONB) {
      throw Arguments.invalid("key value must be scalar, not array, composite, or json");
    }
    String json = encode(value, type);
    return json.startsWith("\"") ? json : '"' + json + '"';
  }

  private void append(StringBuilder out, @Nullable Object value, int type, String separator) {
    switch (value) {
      case null -> out.append("null");
      case ArrayValue array when array.size() == 0 -> out.append("[]");
      case ArrayValue array -> appendSlice(out, array, 0, 0, separator);
      case RowValue row -> {
        out.append('{');
        for (int i = 0; i < row.fields().length; i++) {
          JsonText.quote(out.append(i == 0 ? "" : separator), row.names().get(i));
          append(out.append(':'), row.fields()[i], row.fieldTypes().get(i).oid(), ",");
        }
        out.append('}');
      }
      default -> appendScalar(out, value, types.get(type).base());
    }
    Arguments.checkedLength(out.length());
  }

  /// @param slice which slice of this dimension, counted through the whole array
  private void appendSlice(
      StringBuilder out, ArrayValue array, int dimension, int slice, String separator) {
    int length = array.dimensions()[dimension];
    out.append('[');
    for (int i = 0; i < length; i++) {
      out.append(i == 0 ? "" : separator);
      if (dimension == array.dimensions().length - 1) {
        append(out, array.elements()[slice * length + i], array.elementType(), ",");
      } else {
        appendSlice(out, array, dimension + 1, slice * length + i, ",");
      }
    }
    out.append(']');
  }

  private void appendScalar(StringBuilder out, Object value, PgType type) {
    switch (type.oid()) {
      case Oids.BOOL, Oids.INT2, Oids.INT4, Oids.INT8, Oids.JSON -> out.append(value);
      case Oids.JSONB -> JsonText.append(out, (Jsonb) value);
      case Oids.FLOAT4, Oids.FLOAT8, Oids.NUMERIC -> {
        String text = type.codec().toText(value, settings);
        out.append(Character.isDigit(text.charAt(text.length() - 1)) ? text : '"' + text + '"');
      }
      case Oids.DATE -> JsonText.quote(out, DateTimeText.isoDate((Long) value));
      case Oids.TIMESTAMP -> JsonText.quote(out, DateTimeText.jsonTimestamp((Long) value, null));
      case Oids.TIMESTAMPTZ ->
          JsonText.quote(out, DateTimeText.jsonTimestamp((Long) value, settings.zone()));
      default -> appendOther(out, value, type);
    }
  }

  /// A type that was added to the database may have a cast to `json`.
  private void appendOther(StringBuilder out, Object value, PgType type) {
    Optional<CastRow> cast =
        OidRanges.isUsers(type.oid())
            ? CastRow.find(types.system(), type.oid(), Oids.JSON)
                .filter(row -> row.method() == CastMethod.FUNCTION)
            : Optional.empty();
    if (cast.isPresent()) {
      out.append(context.function(cast.get().function(), type.ref()).call(new Object[] {value}));
    } else {
      JsonText.quote(out, type.codec().toText(value, settings));
    }
  }
}

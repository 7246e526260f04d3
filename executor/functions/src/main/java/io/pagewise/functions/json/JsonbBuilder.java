package io.pagewise.functions.json;

import static io.pagewise.engine.function.CallWriter.RESULT;

import io.pagewise.engine.bytes.JsonbWriter;
import io.pagewise.engine.bytes.StoredResult;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.vector.Decimals;
import io.pagewise.engine.vector.Vector;
import io.pagewise.engine.vector.Views;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.Types;
import io.pagewise.types.value.JsonText;
import io.pagewise.types.value.Jsonb;
import io.pagewise.types.value.Numeric;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Adds SQL values to a `jsonb` array or object, as `to_jsonb` converts them. For one thread.
public final class JsonbBuilder {
  /// The types whose values need no boxing.
  private enum Direct {
    BOOLEAN,
    INTEGER,
    DECIMAL,
    TEXT,
    DOCUMENT,
    NONE;

    static Direct of(int type, Types types) {
      return switch (types.get(type).base().oid()) {
        case Oids.BOOL -> BOOLEAN;
        case Oids.INT2, Oids.INT4, Oids.INT8 -> INTEGER;
        case Oids.NUMERIC -> DECIMAL;
        case Oids.TEXT, Oids.VARCHAR, Oids.BPCHAR -> TEXT;
        case Oids.JSONB -> DOCUMENT;
        default -> NONE;
      };
    }
  }

  private final CallContext context;
  private final JsonbWriter writer;
  private @Nullable Direct ofColumn;

  public JsonbBuilder(CallContext context, JsonbWriter writer) {
    this.context = context;
    this.writer = writer;
  }

  /// Writes a call that gives its arguments at `places` to a writer.
  static void write(CallWriter call, JsonbWriter writer, List<Integer> places) {
    CallContext context = call.context();
    // Errors come in the order of the arguments, and also from one whose key is repeated later.
    List<String> additions = new ArrayList<>();
    for (int place = 0; place < context.argumentTypes().size(); place++) {
      boolean unused = call.constant(place) != null && !places.contains(place);
      additions.add(unused ? "" : addition(call, place));
    }
    var source =
        new StringBuilder(
            call.pass(JsonbBuilder.class, new JsonbBuilder(context, writer)) + ".begin()");
    places.forEach(place -> source.append(additions.get(place)));
    call.attempt(source + ".finish(" + RESULT + ")");
  }

  private static String addition(CallWriter call, int place) {
    int type = call.context().argumentType(place).oid();
    String method =
        switch (Direct.of(type, call.context().types())) {
          case BOOLEAN -> "addBoolean";
          case INTEGER -> "addInteger";
          case DECIMAL -> "addDecimal";
          case TEXT -> "addText";
          case DOCUMENT -> "addDocument";
          case NONE -> null;
        };
    return method == null
        ? ".addBoxed(%s, (int) %s)".formatted(call.takeBoxed(place), call.pass(type))
        : ".%s(%s)".formatted(method, call.takeNullable(place));
  }

  public JsonbBuilder begin() {
    writer.begin();
    return this;
  }

  public long finish(StoredResult result) {
    return writer.finish(result);
  }

  private JsonbBuilder addNull() {
    writer.addNull();
    return this;
  }

  public JsonbBuilder addBoolean(boolean isNull, boolean value) {
    if (isNull) {
      return addNull();
    }
    writer.addBoolean(value);
    return this;
  }

  public JsonbBuilder addInteger(boolean isNull, long value) {
    if (isNull) {
      return addNull();
    }
    writer.addNumber(value, 0);
    return this;
  }

  public JsonbBuilder addDecimal(boolean isNull, long decimal) {
    if (isNull || Decimals.isBig(decimal)) {
      return addBoxed(isNull ? null : Decimals.toNumeric(decimal), Oids.NUMERIC);
    }
    writer.addNumber(Decimals.unscaled(decimal), Decimals.scale(decimal));
    return this;
  }

  public JsonbBuilder addText(boolean isNull, long text, int length) {
    if (isNull) {
      return addNull();
    }
    writer.addString(text, length);
    return this;
  }

  public JsonbBuilder addDocument(boolean isNull, long document, int length) {
    if (isNull) {
      return addNull();
    }
    writer.addDocument(document, length);
    return this;
  }

  public JsonbBuilder addBoxed(@Nullable Object value, int type) {
    switch (value) {
      case null -> writer.addNull();
      case Numeric number when number.isFinite() -> writer.addNumber(number.encode());
      default ->
          writer.addDocument(
              context
                  .codec(Oids.JSONB)
                  .encode(
                      value instanceof Jsonb
                          ? value
                          : JsonText.parse(JsonEncoder.of(context).encode(value, type))));
    }
    return this;
  }

  /// Adds a row of a column. All such columns must have one type.
  public JsonbBuilder add(Vector column, int row) {
    if (ofColumn == null) {
      ofColumn = Direct.of(column.type().oid(), context.types());
    }
    boolean isNull = column.isNull(row);
    return switch (ofColumn) {
      case BOOLEAN -> addBoolean(isNull, column.getLong(row) != 0);
      case INTEGER -> addInteger(isNull, column.getLong(row));
      case DECIMAL -> addDecimal(isNull, column.getLong(row));
      case TEXT -> addText(isNull, Views.address(column.view(row)), Views.length(column.view(row)));
      case DOCUMENT ->
          addDocument(isNull, Views.address(column.view(row)), Views.length(column.view(row)));
      case NONE -> addBoxed(column.get(row), column.type().oid());
    };
  }
}

package io.pagewise.server.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.engine.arrow.ArrowExport;
import io.pagewise.server.format.Column;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.Types;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.Numeric;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/// The Parquet type of a result column, and how its values are written.
record ParquetColumn(Type type, BiConsumer<RecordConsumer, Object> writer) {
  private static final int WIDE_BYTES = 16;
  private static final String ELEMENT = "element";
  private static final String LIST = "list";

  static ParquetColumn of(Column column, Types types, TypeSettings settings) {
    var mapping = new Mapping(column, types, settings);
    return column.type().isArray() ? mapping.list() : mapping.scalar(column.name(), column.type());
  }

  /// Writes the field at an index of the open group, unless it is NULL.
  void write(RecordConsumer out, int index, @Nullable Object value) {
    if (value != null) {
      out.startField(type.getName(), index);
      writer.accept(out, value);
      out.endField(type.getName(), index);
    }
  }

  private record Mapping(Column column, Types types, TypeSettings settings) {
    ParquetColumn list() {
      ParquetColumn element = scalar(ELEMENT, types.get(column.type().elementType()).base());
      return new ParquetColumn(
          org.apache.parquet.schema.Types.optionalList()
              .element(element.type())
              .named(column.name()),
          (out, value) -> {
            var array = (ArrayValue) value;
            require(array.dimensions().length <= 1, value, column.type());
            out.startGroup();
            if (array.size() > 0) {
              out.startField(LIST, 0);
              for (Object each : array.elements()) {
                out.startGroup();
                element.write(out, 0, each);
                out.endGroup();
              }
              out.endField(LIST, 0);
            }
            out.endGroup();
          });
    }

    ParquetColumn scalar(String name, PgType type) {
      var micros = LogicalTypeAnnotation.TimeUnit.MICROS;
      return switch (type.oid()) {
        case Oids.BOOL ->
            column(
                name,
                PrimitiveTypeName.BOOLEAN,
                null,
                (out, value) -> out.addBoolean((Boolean) value));
        case Oids.INT2, Oids.INT4 ->
            column(
                name,
                PrimitiveTypeName.INT32,
                LogicalTypeAnnotation.intType(type.length() * Byte.SIZE, true),
                (out, value) -> out.addInteger(((Long) value).intValue()));
        case Oids.INT8, Oids.OID ->
            column(name, PrimitiveTypeName.INT64, null, (out, value) -> out.addLong((Long) value));
        case Oids.FLOAT4 ->
            column(
                name,
                PrimitiveTypeName.FLOAT,
                null,
                (out, value) -> out.addFloat(((Double) value).floatValue()));
        case Oids.FLOAT8 ->
            column(
                name,
                PrimitiveTypeName.DOUBLE,
                null,
                (out, value) -> out.addDouble((Double) value));
        case Oids.DATE ->
            column(
                name,
                PrimitiveTypeName.INT32,
                LogicalTypeAnnotation.dateType(),
                (out, value) -> {
                  require(Timeline.isFiniteDate((Long) value), value, type);
                  out.addInteger(((Long) value).intValue() + Timeline.EPOCH_UNIX_DAYS);
                });
        case Oids.TIME ->
            column(
                name,
                PrimitiveTypeName.INT64,
                LogicalTypeAnnotation.timeType(false, micros),
                (out, value) -> out.addLong((Long) value));
        case Oids.TIMESTAMP, Oids.TIMESTAMPTZ ->
            column(
                name,
                PrimitiveTypeName.INT64,
                LogicalTypeAnnotation.timestampType(type.oid() == Oids.TIMESTAMPTZ, micros),
                (out, value) -> {
                  long time = (Long) value;
                  require(
                      Timeline.isFinite(time) && time <= Long.MAX_VALUE + Timeline.UNIX_EPOCH,
                      value,
                      type);
                  out.addLong(time - Timeline.UNIX_EPOCH);
                });
        case Oids.BYTEA -> bytes(name, PrimitiveTypeName.BINARY, null, byte[].class::cast);
        case Oids.UUID ->
            bytes(
                name,
                PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY,
                LogicalTypeAnnotation.uuidType(),
                type.codec()::encode);
        case Oids.JSON, Oids.JSONB -> text(name, type, LogicalTypeAnnotation.jsonType());
        case Oids.NUMERIC -> decimal(name, type);
        default -> text(name, type, LogicalTypeAnnotation.stringType());
      };
    }

    /// Without a declared scale, no decimal type is sure to hold every value.
    private ParquetColumn decimal(String name, PgType type) {
      int precision = Numeric.precisionOf(column.modifier());
      int scale = Numeric.scaleOf(column.modifier());
      if (!ArrowExport.isDecimal(column.modifier())) {
        return text(name, type, LogicalTypeAnnotation.stringType());
      }
      return bytes(
          name,
          PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY,
          LogicalTypeAnnotation.decimalType(scale, precision),
          value -> {
            require(((Numeric) value).isFinite(), value, type);
            BigInteger unscaled =
                ((Numeric) value)
                    .toBigDecimal()
                    .setScale(scale, RoundingMode.UNNECESSARY)
                    .unscaledValue();
            return ByteBuffer.allocate(WIDE_BYTES)
                .putLong(unscaled.shiftRight(Long.SIZE).longValue())
                .putLong(unscaled.longValue())
                .array();
          });
    }

    private ParquetColumn text(String name, PgType type, LogicalTypeAnnotation meaning) {
      return bytes(
          name,
          PrimitiveTypeName.BINARY,
          meaning,
          value -> type.codec().toText(value, settings).getBytes(UTF_8));
    }

    private static ParquetColumn bytes(
        String name,
        PrimitiveTypeName form,
        @Nullable LogicalTypeAnnotation meaning,
        Function<Object, byte[]> bytes) {
      return column(
          name,
          form,
          meaning,
          (out, value) -> out.addBinary(Binary.fromConstantByteArray(bytes.apply(value))));
    }

    private static ParquetColumn column(
        String name,
        PrimitiveTypeName form,
        @Nullable LogicalTypeAnnotation meaning,
        BiConsumer<RecordConsumer, Object> writer) {
      int length = form == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY ? WIDE_BYTES : 0;
      return new ParquetColumn(
          new PrimitiveType(Type.Repetition.OPTIONAL, form, length, name)
              .withLogicalTypeAnnotation(meaning),
          writer);
    }

    private void require(boolean fits, Object value, PgType type) {
      if (!fits) {
        throw new PagewiseException(
                SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                "Parquet has no form for the value %.100s of column \"%s\""
                    .formatted(type.codec().toText(value, settings), column.name()))
            .withHint("Cast the column to text.");
      }
    }
  }
}

package io.pagewise.engine.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.engine.vector.Batch;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.Numeric;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.SmallIntVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/// Shows results under the Arrow types that other tools expect.
///
/// Booleans, integers, floats, dates, timestamps, `bytea` and `numeric` of a declared precision up
/// to 38 get their own types. Everything else is its PostgreSQL text. Each field names its
/// PostgreSQL type in the metadata key `pg_type`.
public final class ArrowExport implements AutoCloseable {
  private static final int MAX_DECIMAL_PRECISION = 38;
  private static final int EPOCH_DAYS = 10_957;
  private static final long EPOCH_MICROS = EPOCH_DAYS * 86_400_000_000L;

  private final VectorSchemaRoot root;
  private final TypeSettings settings;

  public ArrowExport(
      List<String> names,
      List<TypeRef> columnTypes,
      Types types,
      TypeSettings settings,
      BufferAllocator allocator) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      PgType type = types.get(columnTypes.get(i).oid());
      ArrowType arrowType = arrowType(type.base().oid(), columnTypes.get(i).modifier());
      fields.add(
          new Field(
              names.get(i),
              new FieldType(true, arrowType, null, Map.of("pg_type", type.name())),
              List.of()));
    }
    this.root = VectorSchemaRoot.create(new Schema(fields), allocator);
    this.settings = settings;
  }

  private static ArrowType arrowType(int type, int modifier) {
    return switch (type) {
      case Oids.BOOL -> ArrowType.Bool.INSTANCE;
      case Oids.INT2 -> new ArrowType.Int(16, true);
      case Oids.INT4 -> new ArrowType.Int(32, true);
      case Oids.INT8, Oids.OID -> new ArrowType.Int(64, true);
      case Oids.FLOAT4 -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
      case Oids.FLOAT8 -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
      case Oids.DATE -> new ArrowType.Date(DateUnit.DAY);
      case Oids.TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
      case Oids.TIMESTAMPTZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC");
      case Oids.BYTEA -> ArrowType.Binary.INSTANCE;
      case Oids.NUMERIC ->
          isDecimal(modifier)
              ? new ArrowType.Decimal(Numeric.precisionOf(modifier), Numeric.scaleOf(modifier), 128)
              : ArrowType.Utf8.INSTANCE;
      default -> ArrowType.Utf8.INSTANCE;
    };
  }

  /// Whether 128 bits at one scale are sure to hold every finite value of a `numeric` column.
  public static boolean isDecimal(int modifier) {
    int precision = Numeric.precisionOf(modifier);
    int scale = Numeric.scaleOf(modifier);
    return modifier >= 0 && precision <= MAX_DECIMAL_PRECISION && scale >= 0 && scale <= precision;
  }

  public VectorSchemaRoot root() {
    return root;
  }

  /// Replaces the rows of [#root].
  public void load(Batch batch) {
    for (int column = 0; column < batch.width(); column++) {
      FieldVector to = root.getVector(column);
      to.reset();
      for (int row = 0; row < batch.size(); row++) {
        Object value = batch.column(column).get(row);
        if (value != null && !set(to, row, value, batch.column(column).type())) {
          throw new PagewiseException(
                  SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                  "Arrow has no form for the value %s of column \"%s\""
                      .formatted(
                          batch.column(column).type().codec().toText(value, settings),
                          to.getName()))
              .withHint("Cast the column to text.");
        }
      }
    }
    root.setRowCount(batch.size());
  }

  private boolean set(FieldVector to, int row, Object value, PgType type) {
    switch (to) {
      case BitVector vector -> vector.setSafe(row, (Boolean) value ? 1 : 0);
      case SmallIntVector vector -> vector.setSafe(row, ((Long) value).intValue());
      case IntVector vector -> vector.setSafe(row, ((Long) value).intValue());
      case BigIntVector vector -> vector.setSafe(row, (Long) value);
      case Float4Vector vector -> vector.setSafe(row, ((Double) value).floatValue());
      case Float8Vector vector -> vector.setSafe(row, (Double) value);
      case DateDayVector vector
          when value instanceof Long days && days > Integer.MIN_VALUE && days < Integer.MAX_VALUE ->
          vector.setSafe(row, (int) (days + EPOCH_DAYS));
      case TimeStampVector vector
          when value instanceof Long micros
              && micros > Long.MIN_VALUE
              && micros <= Long.MAX_VALUE - EPOCH_MICROS ->
          vector.setSafe(row, micros + EPOCH_MICROS);
      case DecimalVector vector when value instanceof Numeric number && number.isFinite() ->
          vector.setSafe(
              row, number.toBigDecimal().setScale(vector.getScale(), RoundingMode.UNNECESSARY));
      case VarBinaryVector vector -> vector.setSafe(row, (byte[]) value);
      case VarCharVector vector ->
          vector.setSafe(row, type.codec().toText(value, settings).getBytes(UTF_8));
      default -> {
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() {
    root.close();
  }
}

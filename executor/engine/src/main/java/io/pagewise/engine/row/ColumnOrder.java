package io.pagewise.engine.row;

import io.pagewise.engine.bytes.StoredIntervals;
import io.pagewise.engine.vector.Decimals;
import io.pagewise.engine.vector.Slots;
import io.pagewise.engine.vector.Views;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.ValueKind;
import io.pagewise.types.memory.Mem;
import io.pagewise.types.value.Interval;
import java.util.Comparator;

/// The ascending order of one type under one collation, on the slots of values that are not NULL.
public final class ColumnOrder {
  /// How two slots are compared.
  public enum Method {
    INTEGER,
    FLOAT,
    DECIMAL,
    BYTES,
    PADDED,
    INTERVAL,
    BOXED
  }

  private final PgType type;
  private final Method method;
  private final Comparator<Object> boxedOrder;

  public ColumnOrder(PgType type, int collation) {
    this.type = type;
    Codec codec = type.codec();
    this.boxedOrder = codec.order(collation);
    this.method =
        switch (codec.ordering(collation)) {
          case PLAIN -> type.kind() == ValueKind.LONG ? Method.INTEGER : Method.BYTES;
          case PADDED -> Method.PADDED;
          case FLOAT -> Method.FLOAT;
          case DECIMAL -> Method.DECIMAL;
          case OPAQUE -> type.base().oid() == Oids.INTERVAL ? Method.INTERVAL : Method.BOXED;
        };
  }

  /// A signed integer with the order and the equality of a double.
  public static long floatKey(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits ^ (bits >> 63) >>> 1;
  }

  /// The value in the slot of an `interval`.
  public static Interval interval(long view) {
    return StoredIntervals.read(Views.address(view), Views.length(view));
  }

  public Method method() {
    return method;
  }

  public Comparator<Object> boxedOrder() {
    return boxedOrder;
  }

  public int compare(long left, long right) {
    return switch (method) {
      case INTEGER -> Long.compare(Mem.i64(left), Mem.i64(right));
      case FLOAT -> Long.compare(floatKey(Mem.f64(left)), floatKey(Mem.f64(right)));
      case DECIMAL -> Decimals.compare(Mem.i64(left), Mem.i64(right));
      case BYTES -> Views.compare(left, right);
      case PADDED -> Views.comparePadded(left, right);
      case INTERVAL -> interval(left).compareTo(interval(right));
      case BOXED -> compareBoxed(left, right);
    };
  }

  private int compareBoxed(long left, long right) {
    return type.kind() == ValueKind.BYTES && Views.equal(left, right)
        ? 0
        : boxedOrder.compare(Slots.box(type, left), Slots.box(type, right));
  }
}

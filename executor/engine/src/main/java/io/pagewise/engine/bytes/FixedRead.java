package io.pagewise.engine.bytes;

import io.pagewise.pages.page.Page;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.ValueKind;
import io.pagewise.types.memory.Mem;

/// How a LONG or DOUBLE value is read from a tuple.
public enum FixedRead {
  SIGNED_BYTE("Mem.i8"),
  UNSIGNED_BYTE("Mem.u8"),
  SHORT("Mem.i16"),
  SIGNED_INT("Mem.i32"),
  UNSIGNED_INT("Mem.u32"),
  TID(Page.class.getName() + ".tid"),
  LONG("Mem.i64"),
  FLOAT("Mem.f32"),
  DOUBLE("Mem.f64");

  private final String function;

  FixedRead(String function) {
    this.function = function;
  }

  public static FixedRead of(PgType type) {
    if (type.kind() == ValueKind.DOUBLE) {
      return type.length() == 4 ? FLOAT : DOUBLE;
    }
    return switch (type.length()) {
      case 1 -> type.unsigned() ? UNSIGNED_BYTE : SIGNED_BYTE;
      case 2 -> SHORT;
      case 4 -> type.unsigned() ? UNSIGNED_INT : SIGNED_INT;
      case 6 -> TID;
      default -> LONG;
    };
  }

  public String java(String address) {
    return function + "(" + address + ")";
  }

  /// The value as a vector's slot holds it.
  public long slot(long address) {
    return switch (this) {
      case SIGNED_BYTE -> Mem.i8(address);
      case UNSIGNED_BYTE -> Mem.u8(address);
      case SHORT -> Mem.i16(address);
      case SIGNED_INT -> Mem.i32(address);
      case UNSIGNED_INT -> Mem.u32(address);
      case TID -> Page.tid(address);
      case LONG, DOUBLE -> Mem.i64(address);
      case FLOAT -> Double.doubleToRawLongBits(Mem.f32(address));
    };
  }
}

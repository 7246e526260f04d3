package io.pagewise.engine.function;

import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.Types;
import io.pagewise.types.value.JenkinsHash;
import io.pagewise.types.value.Numeric;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;

/// PostgreSQL's hash of a value: [JenkinsHash] over bytes that are the same for all values that are
/// equal. The 32-bit hash is the lower half under the seed 0.
public record ValueHash(long seed) {
  /// The one that assigns keys to hash partitions.
  public static final ValueHash PARTITIONS = new ValueHash(0x7A5B_2236_7996_DCFDL);

  private static final long COMBINING_CONSTANT = 0x49A0_F4DD_15E5_A8E3L;
  private static final BigInteger NUMERIC_BASE = BigInteger.valueOf(10_000);

  /// @param type that of the key's operator class
  public static boolean supports(int type) {
    return switch (type) {
      case Oids.BOOL, Oids.INT2, Oids.INT4, Oids.INT8, Oids.OID, Oids.ANYENUM, Oids.DATE -> true;
      case Oids.TIME, Oids.TIMESTAMP, Oids.TIMESTAMPTZ, Oids.FLOAT4, Oids.FLOAT8 -> true;
      case Oids.NUMERIC, Oids.TEXT, Oids.BPCHAR, Oids.NAME, Oids.BYTEA, Oids.UUID -> true;
      default -> false;
    };
  }

  public long of(Object value, int type, Types types) {
    return switch (value) {
      case Boolean flag -> ofInteger(flag ? 1 : 0);
      case Long integer -> ofInteger(integer);
      case Double real ->
          real == 0 ? seed : ofBytes(bytes(8).putLong(Double.doubleToLongBits(real)));
      case Numeric numeric -> ofNumeric(numeric);
      case String text when type == Oids.BPCHAR -> of(unpadded(text), Oids.TEXT, types);
      default -> ofBytes(types.codec(type).encode(value));
    };
  }

  /// Adds the next column of a partition key.
  public static long combine(long hash, long next) {
    return hash ^ (next + COMBINING_CONSTANT + (hash << 54) + (hash >>> 7));
  }

  private static String unpadded(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  /// The upper half is folded in so that integers of all widths agree.
  private long ofInteger(long value) {
    int upper = (int) (value >> Integer.SIZE);
    return ofBytes(bytes(4).putInt((int) value ^ (value >= 0 ? upper : ~upper)));
  }

  /// The base-10,000 digits without zeros at either end, and the weight of the first. The sign does
  /// not count.
  private long ofNumeric(Numeric value) {
    if (!value.isFinite() || value.signum() == 0) {
      return value.isFinite() ? seed - 1 : seed;
    }
    BigDecimal number = value.toBigDecimal().abs().stripTrailingZeros();
    int fractionDigits = Math.ceilDiv(number.scale(), 4);
    var digits = new ArrayDeque<Short>();
    for (BigInteger rest = number.setScale(4 * fractionDigits).unscaledValue();
        rest.signum() > 0;
        rest = rest.divide(NUMERIC_BASE)) {
      digits.addFirst(rest.mod(NUMERIC_BASE).shortValue());
    }
    ByteBuffer buffer = bytes(2 * digits.size());
    digits.forEach(buffer::putShort);
    return ofBytes(buffer) ^ (digits.size() - fractionDigits - 1);
  }

  private static ByteBuffer bytes(int length) {
    return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
  }

  private long ofBytes(ByteBuffer filled) {
    byte[] data = new byte[filled.position()];
    filled.get(0, data);
    return ofBytes(data);
  }

  private long ofBytes(byte[] data) {
    return JenkinsHash.seeded(data, seed);
  }
}

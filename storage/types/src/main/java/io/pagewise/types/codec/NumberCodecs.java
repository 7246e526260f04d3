package io.pagewise.types.codec;

import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.FloatText;
import io.pagewise.types.value.InputText;
import io.pagewise.types.value.Money;
import io.pagewise.types.value.NumberText;
import io.pagewise.types.value.Numeric;
import io.pagewise.types.value.NumericBytes;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.Locale;

/// The codecs of `boolean` and of the numeric types.
final class NumberCodecs {
  private NumberCodecs() {}

  static final class Bool extends TypedCodec<Boolean> {
    Bool() {
      super("boolean", Boolean.class, Likeness.PLAIN);
    }

    @Override
    public ValueKind kind() {
      return ValueKind.LONG;
    }

    @Override
    protected Boolean read(DatumReader in) {
      return in.u8() != 0;
    }

    @Override
    protected void write(DatumWriter out, Boolean value) {
      out.u8(value ? 1 : 0);
    }

    @Override
    protected String format(Boolean value, TypeSettings settings) {
      return value ? "t" : "f";
    }

    @Override
    protected Boolean parse(String text, int modifier, TypeSettings settings) {
      return switch (InputText.trim(text).toLowerCase(Locale.ROOT)) {
        case "t", "tr", "tru", "true", "y", "ye", "yes", "on", "1" -> true;
        case "f", "fa", "fal", "fals", "false", "n", "no", "of", "off", "0" -> false;
        default -> throw InputText.invalid(name, text);
      };
    }

    @Override
    protected Comparator<Boolean> comparator(int collation) {
      return Boolean::compare;
    }
  }

  static final class Whole extends LongCodec {
    private final long max;
    private final boolean extendedSyntax;

    Whole(String name, int width, int majorVersion) {
      super(name, width, true);
      max = Long.MAX_VALUE >> (Long.SIZE - 8 * width);
      extendedSyntax = majorVersion >= 16;
    }

    @Override
    protected Long parse(String text, int modifier, TypeSettings settings) {
      return NumberText.parseInteger(text, -max - 1, max, name, extendedSyntax);
    }
  }

  /// `oid`, `xid`, `cid` and `xid8`. Negative input wraps around.
  static final class Unsigned extends LongCodec {
    private final int width;

    Unsigned(String name, int width) {
      super(name, width, false);
      this.width = width;
    }

    @Override
    protected Long parse(String text, int modifier, TypeSettings settings) {
      if (width == 4) {
        return NumberText.parseInteger(text, Integer.MIN_VALUE, 0xFFFF_FFFFL, name, false)
            & 0xFFFF_FFFFL;
      }
      if (!InputText.trim(text).matches("[-+]?\\d+")) {
        throw InputText.invalid(name, text);
      }
      BigInteger value = Numeric.parse(text).toBigDecimal().toBigInteger();
      if (value.bitLength() > Long.SIZE) {
        throw InputText.outOfRange(name, text);
      }
      return value.longValue();
    }
  }

  static final class Floating extends TypedCodec<Double> {
    private final boolean single;

    Floating(boolean single) {
      super(single ? "real" : "double precision", Double.class, Likeness.FLOAT);
      this.single = single;
    }

    @Override
    public ValueKind kind() {
      return ValueKind.DOUBLE;
    }

    @Override
    protected Double read(DatumReader in) {
      return single ? Float.intBitsToFloat(in.i32()) : in.f64();
    }

    @Override
    protected void write(DatumWriter out, Double value) {
      if (single) {
        out.i32(Float.floatToRawIntBits(value.floatValue()));
      } else {
        out.f64(value);
      }
    }

    @Override
    protected String format(Double value, TypeSettings settings) {
      return single
          ? FloatText.formatFloat(value.floatValue(), settings.extraFloatDigits())
          : FloatText.formatDouble(value, settings.extraFloatDigits());
    }

    @Override
    protected Double parse(String text, int modifier, TypeSettings settings) {
      return single ? FloatText.parseFloat(text) : FloatText.parseDouble(text);
    }

    /// Adding zero turns -0 into 0.
    @Override
    protected Comparator<Double> comparator(int collation) {
      return (left, right) -> Double.compare(left + 0.0, right + 0.0);
    }

    @Override
    protected long hashOf(Double value, int collation) {
      return Double.doubleToLongBits(value + 0.0);
    }
  }

  static final class Decimal extends TypedCodec<Numeric> {
    private final boolean extendedSyntax;

    Decimal(int majorVersion) {
      super("numeric", Numeric.class, Likeness.DECIMAL);
      extendedSyntax = majorVersion >= 16;
    }

    @Override
    public ValueKind kind() {
      return ValueKind.DECIMAL;
    }

    @Override
    public Object decode(byte[] datum) {
      return Numeric.decode(datum);
    }

    @Override
    public byte[] encode(Object value) {
      return cast(value).encode();
    }

    @Override
    protected Numeric read(DatumReader in) {
      return Numeric.decode(in.rest());
    }

    @Override
    protected void write(DatumWriter out, Numeric value) {
      out.bytes(value.encode());
    }

    @Override
    protected Numeric receive(DatumReader in, int modifier, TypeSettings settings) {
      return NumericBytes.fromBinary(in).withModifier(modifier);
    }

    @Override
    protected void send(DatumWriter out, Numeric value, TypeSettings settings) {
      out.bytes(NumericBytes.toBinary(value));
    }

    @Override
    protected String format(Numeric value, TypeSettings settings) {
      return value.toString();
    }

    @Override
    protected Numeric parse(String text, int modifier, TypeSettings settings) {
      return NumberText.parseNumeric(text, extendedSyntax).withModifier(modifier);
    }

    @Override
    protected Comparator<Numeric> comparator(int collation) {
      return Comparator.naturalOrder();
    }

    @Override
    protected long hashOf(Numeric value, int collation) {
      return value.hashCode();
    }
  }

  static final class Currency extends LongCodec {
    Currency() {
      super("money", 8, true);
    }

    @Override
    protected String format(Long value, TypeSettings settings) {
      Money.checkLocale(settings.monetaryLocale());
      return Money.format(value);
    }

    @Override
    protected Long parse(String text, int modifier, TypeSettings settings) {
      Money.checkLocale(settings.monetaryLocale());
      return Money.parse(text);
    }
  }
}

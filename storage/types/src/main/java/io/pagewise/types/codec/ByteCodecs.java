package io.pagewise.types.codec;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.BitString;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.InputText;
import io.pagewise.types.value.TextEncoding;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;

/// The codecs of types that are plain bytes, and order as bytes do.
final class ByteCodecs {
  private static final HexFormat HEX = HexFormat.of();

  private ByteCodecs() {}

  private static String octal(int value) {
    return "\\%03o".formatted(value);
  }

  /// The value of the three octal digits at `start`, or -1.
  private static int octalAt(String text, int start) {
    boolean found =
        start + 3 <= text.length() && text.substring(start, start + 3).matches("[0-3][0-7][0-7]");
    return found ? Integer.parseInt(text, start, start + 3, 8) : -1;
  }

  abstract static class Raw extends TypedCodec<byte[]> {
    /// The size of every value, or -1.
    final int length;

    Raw(String name, int length) {
      super(name, byte[].class, Likeness.PLAIN);
      this.length = length;
    }

    @Override
    protected byte[] read(DatumReader in) {
      return length < 0 ? in.rest() : in.bytes(length);
    }

    @Override
    protected void write(DatumWriter out, byte[] value) {
      out.bytes(value);
    }

    @Override
    public byte[] encode(Object value) {
      return cast(value);
    }

    @Override
    protected Comparator<byte[]> comparator(int collation) {
      return Arrays::compareUnsigned;
    }
  }

  static final class Bytea extends Raw {
    private final TextEncoding encoding;

    Bytea(TextEncoding encoding) {
      super("bytea", -1);
      this.encoding = encoding;
    }

    @Override
    public Object decode(byte[] datum) {
      return datum;
    }

    @Override
    protected String format(byte[] value, TypeSettings settings) {
      if (settings.hexBytea()) {
        return "\\x" + HEX.formatHex(value);
      }
      StringBuilder out = new StringBuilder();
      for (byte each : value) {
        if (each < ' ' || each > '~') {
          out.append(octal(each & 0xFF));
        } else {
          out.append(each == '\\' ? "\\" : "").append((char) each);
        }
      }
      return out.toString();
    }

    @Override
    protected byte[] parse(String text, int modifier, TypeSettings settings) {
      return text.startsWith("\\x")
          ? parseHex(text)
          : parseEscaped(new String(encoding.encode(text), StandardCharsets.ISO_8859_1));
    }

    private static byte[] parseHex(String text) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      int position = InputText.skipSpaces(text, 2);
      while (position < text.length()) {
        out.write(hexDigit(text, position) * 16 + hexDigit(text, position + 1));
        position = InputText.skipSpaces(text, position + 2);
      }
      return out.toByteArray();
    }

    private static int hexDigit(String text, int position) {
      int digit = InputText.digit(InputText.charAt(text, position), 16);
      if (digit < 0) {
        throw new PagewiseException(
            SqlState.INVALID_PARAMETER_VALUE,
            position == text.length()
                ? "invalid hexadecimal data: odd number of digits"
                : "invalid hexadecimal digit: \"%c\"".formatted(text.codePointAt(position)));
      }
      return digit;
    }

    private static byte[] parseEscaped(String bytes) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      for (int i = 0; i < bytes.length(); i++) {
        if (bytes.charAt(i) != '\\') {
          out.write(bytes.charAt(i));
        } else if (bytes.startsWith("\\", i + 1)) {
          out.write(bytes.charAt(++i));
        } else if (octalAt(bytes, i + 1) >= 0) {
          out.write(octalAt(bytes, i + 1));
          i += 3;
        } else {
          throw new PagewiseException(
              SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type bytea");
        }
      }
      return out.toByteArray();
    }
  }

  /// `"char"`, which is one byte.
  static final class Letter extends LongCodec {
    private final TextEncoding encoding;

    /// Whether a byte beyond ASCII is written in octal, as it is from version 15 on.
    private final boolean escapes;

    Letter(TextEncoding encoding, int majorVersion) {
      super("\"char\"", 1, false);
      this.encoding = encoding;
      escapes = majorVersion >= 15;
    }

    @Override
    protected String format(Long value, TypeSettings settings) {
      if (value == 0) {
        return "";
      }
      return escapes && value >= 128
          ? octal(value.intValue())
          : encoding.decode(new byte[] {value.byteValue()});
    }

    @Override
    protected Long parse(String text, int modifier, TypeSettings settings) {
      if (escapes && text.length() == 4 && text.startsWith("\\") && octalAt(text, 1) >= 0) {
        return (long) octalAt(text, 1);
      }
      return text.isEmpty() ? 0 : encoding.encode(text)[0] & 0xFFL;
    }
  }

  static final class Uuid extends TypedCodec<UUID> {
    private static final Pattern SYNTAX = Pattern.compile("(?:\\p{XDigit}{4}-?){7}\\p{XDigit}{4}");

    Uuid() {
      super("uuid", UUID.class, Likeness.PLAIN);
    }

    @Override
    protected UUID read(DatumReader in) {
      ByteBuffer bytes = ByteBuffer.wrap(in.bytes(16));
      return new UUID(bytes.getLong(), bytes.getLong());
    }

    @Override
    protected void write(DatumWriter out, UUID value) {
      out.bytes(
          ByteBuffer.allocate(16)
              .putLong(value.getMostSignificantBits())
              .putLong(value.getLeastSignificantBits())
              .array());
    }

    @Override
    protected String format(UUID value, TypeSettings settings) {
      return value.toString();
    }

    @Override
    protected UUID parse(String text, int modifier, TypeSettings settings) {
      String bare =
          text.startsWith("{") && text.endsWith("}") ? text.substring(1, text.length() - 1) : text;
      if (!SYNTAX.matcher(bare).matches()) {
        throw InputText.invalid(name, text);
      }
      return cast(decode(HEX.parseHex(bare.replace("-", ""))));
    }

    @Override
    protected Comparator<UUID> comparator(int collation) {
      return Comparator.comparing(UUID::getMostSignificantBits, Long::compareUnsigned)
          .thenComparing(UUID::getLeastSignificantBits, Long::compareUnsigned);
    }
  }

  /// `bit` and `bit varying`: a 32-bit count of bits, then the bits from the high end of each byte.
  static final class Bits extends TypedCodec<BitString> {
    private final boolean varying;

    Bits(boolean varying) {
      super(varying ? "bit varying" : "bit", BitString.class, Likeness.OPAQUE);
      this.varying = varying;
    }

    @Override
    protected BitString read(DatumReader in) {
      int length = in.i32();
      in.check(
          length >= 0 && (length + 7L) / 8 == in.remaining(), "its length does not match its size");
      return BitString.of(in.rest(), length);
    }

    @Override
    protected BitString receive(DatumReader in, int modifier, TypeSettings settings) {
      return read(in).fit(modifier, varying, false);
    }

    @Override
    protected void write(DatumWriter out, BitString value) {
      out.i32(value.length()).bytes(value.toBytes());
    }

    @Override
    protected String format(BitString value, TypeSettings settings) {
      return value.digits();
    }

    @Override
    protected BitString parse(String text, int modifier, TypeSettings settings) {
      return BitString.parse(text).fit(modifier, varying, false);
    }

    @Override
    protected Comparator<BitString> comparator(int collation) {
      return Comparator.comparing(BitString::digits);
    }
  }
}

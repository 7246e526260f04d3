package io.pagewise.types.codec;

import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.Inet;
import io.pagewise.types.value.InputText;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The codecs of network addresses.
final class NetworkCodecs {
  private NetworkCodecs() {}

  /// Stored as the family (2 or 3), the prefix and the address. The binary form adds, before the
  /// address, whether it is a `cidr` and the address's size.
  static final class Address extends TypedCodec<Inet> {
    private static final int FAMILY_V4 = 2;
    private static final int FAMILY_V6 = 3;

    private final boolean cidr;

    Address(boolean cidr) {
      super(cidr ? "cidr" : "inet", Inet.class, Likeness.PLAIN);
      this.cidr = cidr;
    }

    @Override
    protected Inet read(DatumReader in) {
      return readAfter(in, 0);
    }

    @Override
    protected Inet receive(DatumReader in, int modifier, TypeSettings settings) {
      Inet value = readAfter(in, 2);
      in.check(!cidr || value.equals(value.network()), "it has bits set to the right of its mask");
      return value;
    }

    private static Inet readAfter(DatumReader in, int skipped) {
      int family = in.u8();
      int prefix = in.u8();
      int size = family == FAMILY_V4 ? Inet.V4 : Inet.V6;
      in.check(
          (family == FAMILY_V4 || family == FAMILY_V6) && prefix <= size,
          "its family or prefix is impossible");
      in.seek(in.position() + (long) skipped);
      return new Inet(new BigInteger(1, in.bytes(size / 8)), size, prefix);
    }

    @Override
    protected void write(DatumWriter out, Inet value) {
      header(out, value).bytes(value.toBytes());
    }

    @Override
    protected void send(DatumWriter out, Inet value, TypeSettings settings) {
      header(out, value).u8(cidr ? 1 : 0).u8(value.size() / 8).bytes(value.toBytes());
    }

    private static DatumWriter header(DatumWriter out, Inet value) {
      return out.u8(value.size() == Inet.V4 ? FAMILY_V4 : FAMILY_V6).u8(value.prefix());
    }

    @Override
    protected String format(Inet value, TypeSettings settings) {
      return value.format(cidr);
    }

    @Override
    protected Inet parse(String text, int modifier, TypeSettings settings) {
      return Inet.parse(text, cidr);
    }

    @Override
    protected Comparator<Inet> comparator(int collation) {
      return Comparator.naturalOrder();
    }

    @Override
    public Likeness ordering(int collation) {
      return Likeness.OPAQUE;
    }
  }

  /// `macaddr` and `macaddr8`. The longer one reads a short address with `ff:fe` in its middle.
  static final class Hardware extends ByteCodecs.Raw {
    private static final Pattern SHORT =
        Pattern.compile(
            "h{1,2}([-:])h{1,2}(\\1h{1,2}){4}|h{6}[-:]?h{6}|h{4}([-.])h{4}\\3h{4}"
                .replace("h", "\\p{XDigit}"));
    private static final Pattern LONG =
        Pattern.compile("(hh[-:.]?){5}((hh[-:.]?){2})?hh".replace("h", "\\p{XDigit}"));

    Hardware(int length) {
      super(length == 6 ? "macaddr" : "macaddr8", length);
    }

    @Override
    protected String format(byte[] value, TypeSettings settings) {
      return HexFormat.ofDelimiter(":").formatHex(value);
    }

    @Override
    protected byte[] parse(String text, int modifier, TypeSettings settings) {
      String address = InputText.trim(text);
      if (!(length == 6 ? SHORT : LONG).matcher(address).matches()) {
        throw InputText.invalid(name, text);
      }
      String digits =
          Stream.of(address.split("[-:.]", -1))
              .map(group -> group.length() == 1 ? "0" + group : group)
              .collect(Collectors.joining());
      return HexFormat.of()
          .parseHex(
              digits.length() < 2 * length
                  ? digits.substring(0, 6) + "fffe" + digits.substring(6)
                  : digits);
    }
  }
}

package io.pagewise.types.value;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An `inet` or `cidr`: an address of 32 or 128 bits, of which the first `prefix` name its network.
public record Inet(BigInteger address, int size, int prefix) implements Comparable<Inet> {
  public static final int V4 = 32;
  public static final int V6 = 128;

  private static final Pattern SYNTAX = Pattern.compile("([0-9a-fA-F:.]{1,64})(?:/(\\d{1,3}))?");
  private static final Pattern OCTETS = Pattern.compile("\\d{1,3}(?:\\.\\d{1,3}){0,3}\\.?");
  private static final Pattern GROUPS =
      Pattern.compile("(?:\\p{XDigit}{1,4}(?::\\p{XDigit}{1,4})*)?");

  /// Reads an address. A `cidr` may leave out zero octets and its prefix, and has no host bits.
  public static Inet parse(String text, boolean cidr) {
    Matcher parts = SYNTAX.matcher(text);
    Inet value = null;
    if (parts.matches()) {
      int prefix = parts.group(2) == null ? -1 : Integer.parseInt(parts.group(2));
      value =
          text.contains(":")
              ? parseV6(parts.group(1), prefix)
              : parseV4(parts.group(1), prefix, cidr);
    }
    if (value == null || value.prefix > value.size) {
      throw InputText.invalid(cidr ? "cidr" : "inet", text);
    }
    if (cidr && !value.equals(value.network())) {
      throw new PagewiseException(
              SqlState.INVALID_TEXT_REPRESENTATION, "invalid cidr value: \"%s\"".formatted(text))
          .withDetail("Value has bits set to right of mask.");
    }
    return value;
  }

  private static @Nullable Inet parseV4(String text, int prefix, boolean cidr) {
    if (!OCTETS.matcher(text).matches()) {
      return null;
    }
    int[] octets = Pattern.compile("\\.").splitAsStream(text).mapToInt(Integer::parseInt).toArray();
    if (IntStream.of(octets).anyMatch(octet -> octet > 255)
        || (!cidr && octets.length < (prefix < 0 ? 4 : prefix / 8))) {
      return null;
    }
    long address = 0;
    for (int i = 0; i < octets.length; i++) {
      address |= (long) octets[i] << (24 - 8 * i);
    }
    return new Inet(BigInteger.valueOf(address), V4, prefix >= 0 ? prefix : classfulPrefix(octets));
  }

  private static int classfulPrefix(int[] octets) {
    if (octets[0] == 224 && octets.length == 1) {
      return 4;
    }
    int classBytes =
        switch (Integer.numberOfLeadingZeros(~(octets[0] << 24))) {
          case 0, 3 -> 1;
          case 1 -> 2;
          case 2 -> 3;
          default -> 4;
        };
    return 8 * Math.max(classBytes, octets.length);
  }

  private static @Nullable Inet parseV6(String text, int prefix) {
    String groups = text;
    if (text.contains(".")) {
      int tail = text.lastIndexOf(':') + 1;
      Inet embedded = parseV4(text.substring(tail), -1, false);
      if (embedded == null) {
        return null;
      }
      int bits = embedded.address.intValue();
      groups = text.substring(0, tail) + "%x:%x".formatted(bits >>> 16, bits & 0xFFFF);
    }
    List<String> halves = new ArrayList<>();
    for (String half : groups.split("::", -1)) {
      if (!GROUPS.matcher(half).matches()) {
        return null;
      }
      halves.add(
          Stream.of(half.split(":", -1))
              .map(group -> "0".repeat(-group.length() & 3) + group)
              .collect(Collectors.joining()));
    }
    int missing = 32 - String.join("", halves).length();
    if (halves.size() == 1 ? missing != 0 : halves.size() > 2 || missing <= 0) {
      return null;
    }
    return new Inet(
        new BigInteger(String.join("0".repeat(missing), halves), 16), V6, prefix < 0 ? V6 : prefix);
  }

  public byte[] toBytes() {
    return Arrays.copyOfRange(address.setBit(size).toByteArray(), 1, size / 8 + 1);
  }

  public Inet withAddress(BigInteger other) {
    return new Inet(other, size, prefix);
  }

  public Inet withPrefix(int other) {
    return new Inet(address, size, other);
  }

  public BigInteger hostMask() {
    return BigInteger.ONE.shiftLeft(size - prefix).subtract(BigInteger.ONE);
  }

  /// This value with its host bits cleared.
  public Inet network() {
    return withAddress(address.andNot(hostMask()));
  }

  /// How many leading bits two addresses of one size share.
  public int commonBits(Inet other) {
    return size == V4
        ? Integer.numberOfLeadingZeros(address.intValue() ^ other.address.intValue())
        : size - address.xor(other.address).bitLength();
  }

  /// Orders by family, the bits that both networks have, the prefix, and then the whole address.
  @Override
  public int compareTo(Inet other) {
    if (size != other.size) {
      return Integer.compare(size, other.size);
    }
    boolean nested = commonBits(other) >= Math.min(prefix, other.prefix);
    return nested && prefix != other.prefix
        ? Integer.compare(prefix, other.prefix)
        : address.compareTo(other.address);
  }

  /// The address without its prefix.
  public String host() {
    if (size == V4) {
      return dotted();
    }
    List<String> groups = groups();
    // The longest run of at least two zero groups becomes "::".
    for (int length = 8; length >= 2; length--) {
      int start = Collections.indexOfSubList(groups, Collections.nCopies(length, "0"));
      if (start == 0 && (length == 6 || (length == 5 && groups.get(5).equals("ffff")))) {
        return (length == 6 ? "::" : "::ffff:") + dotted();
      }
      if (start >= 0) {
        return String.join(":", groups.subList(0, start))
            + "::"
            + String.join(":", groups.subList(start + length, 8));
      }
    }
    return String.join(":", groups);
  }

  /// The eight groups of an IPv6 address, in hexadecimal.
  public List<String> groups() {
    return IntStream.range(0, 8)
        .mapToObj(i -> Integer.toHexString(address.shiftRight(112 - 16 * i).intValue() & 0xFFFF))
        .toList();
  }

  private String dotted() {
    int bits = address.intValue();
    return (bits >>> 24)
        + "."
        + ((bits >> 16) & 0xFF)
        + "."
        + ((bits >> 8) & 0xFF)
        + "."
        + (bits & 0xFF);
  }

  /// An `inet` leaves out the prefix of a single host, and a `cidr` never does.
  public String format(boolean cidr) {
    return cidr || prefix != size ? host() + "/" + prefix : host();
  }
}

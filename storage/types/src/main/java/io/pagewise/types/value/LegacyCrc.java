package io.pagewise.types.value;

/// The checksum by which PostgreSQL orders search terms and shortens trigrams. It has CRC-32's
/// table but shifts the other way, so no library has it.
public final class LegacyCrc {
  private static final int POLYNOMIAL = 0xEDB8_8320;

  private LegacyCrc() {}

  public static int of(byte[] bytes) {
    int crc = -1;
    for (byte next : bytes) {
      int entry = ((crc >>> 24) ^ next) & 0xFF;
      for (int bit = 0; bit < Byte.SIZE; bit++) {
        entry = (entry >>> 1) ^ (-(entry & 1) & POLYNOMIAL);
      }
      crc = entry ^ (crc << 8);
    }
    return ~crc;
  }
}

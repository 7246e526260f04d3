package io.pagewise.types.varlena;

import io.pagewise.types.memory.Bytes;

/// PostgreSQL's own compression. A control byte describes the next eight items, lowest bit first: 0
/// is a literal byte, and 1 a match of two or three bytes:
///
///     distance bits 8-11, length - 3 (4 bits each)    distance bits 0-7    [more length, if 18]
final class Pglz {
  private Pglz() {}

  /// Whether the input filled the output exactly.
  static boolean decompress(byte[] input, int from, int end, byte[] output) {
    int in = from;
    int out = 0;
    // The bits of the items still to come, under a 1 that marks where they end.
    int items = 1;
    while (in < end && out < output.length) {
      if (items == 1) {
        items = 0x100 | (input[in++] & 0xFF);
      } else if ((items & 1) == 0) {
        int literals = 1;
        if (in + Long.BYTES <= end && out + Long.BYTES <= output.length) {
          // What is copied beyond the literals is overwritten by the items after them.
          Bytes.put64(output, out, Bytes.i64(input, in));
          literals = Integer.numberOfTrailingZeros(items);
        } else {
          output[out] = input[in];
        }
        in += literals;
        out += literals;
        items >>= literals;
      } else {
        int size = (input[in] & 0x0F) == 0x0F ? 3 : 2;
        int distance = end - in < size ? 0 : distance(input, in);
        if (distance == 0 || distance > out) {
          return false;
        }
        out = repeat(output, out - distance, out, length(input, in, size));
        in += size;
        items >>= 1;
      }
    }
    return in == end && out == output.length;
  }

  private static int distance(byte[] input, int match) {
    return (input[match] & 0xF0) << 4 | (input[match + 1] & 0xFF);
  }

  private static int length(byte[] input, int match, int size) {
    return 3 + (input[match] & 0x0F) + (size == 3 ? input[match + 2] & 0xFF : 0);
  }

  /// Continues the output with its own bytes from `source` on, and returns its new end.
  private static int repeat(byte[] output, int source, int end, int length) {
    if (length <= 3 * Long.BYTES
        && end - source >= Long.BYTES
        && end + 3 * Long.BYTES <= output.length) {
      Bytes.put64(output, end, Bytes.i64(output, source));
      Bytes.put64(output, end + 8, Bytes.i64(output, source + 8));
      Bytes.put64(output, end + 16, Bytes.i64(output, source + 16));
      return end + length;
    }
    int stop = Math.min(end + length, output.length);
    int out = end;
    while (out < stop) {
      int available = Math.min(stop - out, out - source);
      System.arraycopy(output, source, output, out, available);
      out += available;
    }
    return stop;
  }
}

package io.pagewise.functions.text;

import io.pagewise.engine.bytes.StoredResult;
import io.pagewise.engine.bytes.StoredText;
import io.pagewise.engine.vector.NativeBytes;
import io.pagewise.engine.vector.NativeText;
import io.pagewise.engine.vector.ValueArena;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;

/// A LIKE pattern of literal text and `%` alone, matched on stored bytes. That is exact in UTF-8,
/// where no character begins inside another.
public final class Wildcards {
  /// The literal parts. The first is a prefix and the last a suffix; either may be empty.
  private final long[] parts;

  private final int[] lengths;

  private Wildcards(long[] parts, int[] lengths) {
    this.parts = parts;
    this.lengths = lengths;
  }

  static Optional<Wildcards> of(byte[] pattern, ValueArena arena) {
    String bytes = new String(pattern, StandardCharsets.ISO_8859_1);
    if (bytes.contains("_") || bytes.contains("\\")) {
      return Optional.empty();
    }
    String[] literals = bytes.split("%+", -1);
    if (Arrays.stream(literals).anyMatch(part -> part.length() > Searches.SHORT)) {
      // A search for it could take long, and this one cannot be cancelled.
      return Optional.empty();
    }
    return Optional.of(
        new Wildcards(
            Arrays.stream(literals)
                .mapToLong(part -> arena.copy(part.getBytes(StandardCharsets.ISO_8859_1)))
                .toArray(),
            Arrays.stream(literals).mapToInt(String::length).toArray()));
  }

  public boolean matches(long text, int length) {
    int last = parts.length - 1;
    if (last == 0) {
      return length == lengths[0] && NativeBytes.equal(text, parts[0], length);
    }
    long from = text + lengths[0];
    long to = text + length - lengths[last];
    if (from > to
        || !NativeBytes.equal(text, parts[0], lengths[0])
        || !NativeBytes.equal(to, parts[last], lengths[last])) {
      return false;
    }
    for (int i = 1; i < last && from != 0; i++) {
      from = NativeText.endOfFirst(parts[i], lengths[i], from, to);
    }
    return from != 0;
  }

  /// Whether the match of a text in lower case is as wanted, as [StoredResult] describes.
  public long matchesLowered(long text, int length, boolean wanted, StoredResult scratch) {
    return StoredText.changeCase(text, length, 'A', scratch) == StoredResult.DECLINED
        ? StoredResult.DECLINED
        : StoredResult.of(matches(scratch.address(), length) == wanted);
  }
}

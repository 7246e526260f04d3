package io.pagewise.extensions.trigram;

import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.Types;
import io.pagewise.types.collation.CharacterClass;
import io.pagewise.types.collation.Collation;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.LegacyCrc;
import io.pagewise.types.value.TextEncoding;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/// The runs of three characters in the words of a text, each word in lower case with two spaces
/// before it and one after. A run is three bytes: its own, or else those of its checksum.
final class Trigrams {
  private static final int SIGNS = 0x80_8080;

  private final TextEncoding encoding;
  private final int[] runs;
  private final int[] distinct;

  /// The runs with which a word starts, and the end of the last.
  private final BitSet starts = new BitSet();

  Trigrams(String text, Types types) {
    encoding = types.encoding();
    Collation letters = types.collations().characterTypes();
    Collation locale = types.collations().get(Oids.DEFAULT_COLLATION);
    IntStream.Builder found = IntStream.builder();
    int count = 0;
    var word = new StringBuilder();
    for (int c : (text + " ").codePoints().toArray()) {
      if (letters.is(CharacterClass.ALNUM, c)) {
        word.appendCodePoint(c);
      } else if (!word.isEmpty()) {
        starts.set(count);
        int[] padded = ("  " + locale.lower(word.toString()) + " ").codePoints().toArray();
        for (int i = 0; i + 3 <= padded.length; i++) {
          Stoppable.checkAfter(count++);
          found.add(run(new String(padded, i, 3)));
        }
        word.setLength(0);
      }
    }
    starts.set(count);
    runs = found.build().toArray();
    distinct = IntStream.of(runs).sorted().distinct().toArray();
  }

  private int run(String characters) {
    byte[] bytes = encoding.encode(characters);
    return bytes.length == 3
        ? (bytes[0] & 0xFF) << 16 | (bytes[1] & 0xFF) << 8 | (bytes[2] & 0xFF)
        : Integer.reverseBytes(LegacyCrc.of(bytes)) >>> 8;
  }

  /// In the order of signed bytes.
  List<String> printed() {
    return IntStream.of(distinct)
        .map(run -> run ^ SIGNS)
        .sorted()
        .mapToObj(flipped -> print(flipped ^ SIGNS))
        .toList();
  }

  private String print(int run) {
    String text = encoding.decode(new byte[] {(byte) (run >> 16), (byte) (run >> 8), (byte) run});
    return encoding.isUtf8() && !text.matches("[A-Za-z0-9 ]{3}") ? "0x%06x".formatted(run) : text;
  }

  private boolean has(int run) {
    return Arrays.binarySearch(distinct, run) >= 0;
  }

  private float likeness(int shared, int others) {
    return shared == 0 ? 0 : (float) shared / (distinct.length + others - shared);
  }

  float similarity(Trigrams other) {
    return likeness(
        (int) IntStream.of(other.distinct).filter(this::has).count(), other.distinct.length);
  }

  /// The similarity to `wanted` of the most similar stretch of runs. As its end moves on, its start
  /// never moves back.
  float bestPart(Trigrams wanted, boolean wholeWords) {
    float best = 0;
    int first = -1;
    for (int last = 0; last < runs.length; last++) {
      if (wholeWords ? starts.get(last + 1) : wanted.has(runs[last])) {
        Stoppable.check();
        int earliest = first >= 0 ? first : wholeWords ? 0 : last;
        Set<Integer> seen = new HashSet<>();
        int shared = 0;
        float here = 0;
        for (int start = last; start >= earliest; start--) {
          shared += seen.add(runs[start]) && wanted.has(runs[start]) ? 1 : 0;
          float likeness = wanted.likeness(shared, seen.size());
          if (likeness >= here && (!wholeWords || starts.get(start))) {
            here = likeness;
            first = start;
          }
        }
        best = Math.max(best, here);
      }
    }
    return best;
  }
}

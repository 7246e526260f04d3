package io.pagewise.extensions.unaccent;

import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.Transliterator;
import io.pagewise.types.cache.BoundedCache;
import io.pagewise.types.cache.RetainedSize;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// What `unaccent` makes of each character: Unicode's transliteration of Latin to ASCII, and for a
/// letter that this leaves alone, the Latin or Greek letters that it is composed of.
final class PlainLetters {
  private static final Transliterator TO_ASCII = Transliterator.getInstance("Latin-ASCII");
  private static final Normalizer2 PARTS = Normalizer2.getNFKDInstance();
  private static final Pattern ACCENTS =
      Pattern.compile("[\u0300-\u0362\u20dd-\u20e0\u20e2-\u20e4]");
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z\u03b1-\u03c9\u0391-\u03a9]");

  private static final int ENCLOSED_SUPPLEMENT = 0x1F100;

  /// Unicode has transliterated arrows only since PostgreSQL took its rules.
  private static final String ARROWS = "\u2190\u2192\u2194";

  private static final Map<Integer, String> EXCEPTIONS =
      Map.of(0x401, "\u0415", 0x451, "\u0435", 0x2103, "\u00b0C", 0x2109, "\u00b0F", 0x2117, "(P)");
  private static final BoundedCache<Key, String> KNOWN =
      new BoundedCache<>(1 << 20, (_, plain) -> RetainedSize.ofText(plain));

  private record Key(int character, int version) {}

  private PlainLetters() {}

  /// @param version the major version of PostgreSQL, each of which knows more characters
  static String of(String text, int version) {
    var out = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            c -> {
              if (c <= Byte.MAX_VALUE) {
                out.append((char) c);
              } else {
                out.append(KNOWN.get(new Key(c, version), _ -> of(c, version)));
              }
            });
    return out.toString();
  }

  private static String of(int c, int version) {
    String given = Character.toString(c);
    if (c == '\u210c' && version < 18) {
      return "x";
    }
    if (EXCEPTIONS.containsKey(c) || ACCENTS.matcher(given).matches()) {
      return EXCEPTIONS.getOrDefault(c, "");
    }
    String letters = Character.isLetter(c) ? letters(c, version) : null;
    if (letters != null) {
      return letters;
    }
    if (ARROWS.contains(given)
        || (version < 15 && c >= ENCLOSED_SUPPLEMENT)
        || Normalizer2.getNFDInstance().getDecomposition(c) != null) {
      return given;
    }
    String ascii = TO_ASCII.transliterate(given);
    if (ascii.isBlank() || ascii.chars().anyMatch(one -> one > Byte.MAX_VALUE)) {
      return given;
    }
    return version < 17 ? ascii.strip() : ascii;
  }

  /// The plain letters that a letter is written with, apart from its marks.
  private static @Nullable String letters(int c, int version) {
    if (PLAIN.matcher(Character.toString(c)).matches()) {
      return Character.toString(c);
    }
    String raw = PARTS.getRawDecomposition(c);
    if (raw == null || (version < 18 && raw.codePointCount(0, raw.length()) == 1)) {
      return null;
    }
    var letters = new StringBuilder();
    for (int part : raw.replaceAll("\\p{M}", "").codePoints().toArray()) {
      String plain = letters(part, Math.min(version, 17));
      if (plain == null) {
        return null;
      }
      letters.append(plain);
    }
    return letters.isEmpty() ? null : letters.toString();
  }
}

package io.pagewise.extensions.unaccent;

import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.Transliterator;
import io.pagewise.types.cache.BoundedCache;
import io.pagewise.types.cache.RetainedSize;
import java.util.Map;
import java.util.regex.Pattern;

/// What `unaccent` makes of each character: Unicode's transliteration of Latin to ASCII, and for a
/// letter that this leaves alone, the Latin or Greek letters that it is composed of.
final class PlainLetters {
  private static final Transliterator TO_ASCII = Transliterator.getInstance("Latin-ASCII");
  private static final Normalizer2 PARTS = Normalizer2.getNFKDInstance();
  private static final Pattern ACCENTS =
      Pattern.compile("[\u0300-\u0362\u20dd-\u20e0\u20e2-\u20e4]");
  private static final Pattern MARKS = Pattern.compile("\\p{M}");
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z\u03b1-\u03c9\u0391-\u03a9]+");
  private static final Map<Integer, String> EXCEPTIONS =
      Map.of(0x401, "\u0415", 0x451, "\u0435", 0x2103, "\u00b0C", 0x2109, "\u00b0F", 0x2117, "(P)");
  private static final BoundedCache<Integer, String> KNOWN =
      new BoundedCache<>(1 << 20, (_, plain) -> RetainedSize.ofText(plain));

  private PlainLetters() {}

  static String of(String text) {
    var out = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            c -> {
              if (c <= Byte.MAX_VALUE) {
                out.append((char) c);
              } else {
                out.append(KNOWN.get(c, PlainLetters::of));
              }
            });
    return out.toString();
  }

  private static String of(int c) {
    String given = Character.toString(c);
    if (EXCEPTIONS.containsKey(c) || ACCENTS.matcher(given).matches()) {
      return EXCEPTIONS.getOrDefault(c, "");
    }
    String bare = MARKS.matcher(PARTS.normalize(given)).replaceAll("");
    if (Character.isLetter(c) && PLAIN.matcher(bare).matches()) {
      return bare;
    }
    String ascii = TO_ASCII.transliterate(given);
    return ascii.chars().allMatch(one -> one <= Byte.MAX_VALUE) && !ascii.isBlank() ? ascii : given;
  }
}

package io.pagewise.server.setting;

import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/// The character sets that a connection can use, under PostgreSQL's names.
public enum ClientEncoding {
  SQL_ASCII("ISO-8859-1"),
  UTF8("UTF-8"),
  LATIN1("ISO-8859-1"),
  LATIN2("ISO-8859-2"),
  LATIN5("ISO-8859-9"),
  LATIN9("ISO-8859-15"),
  WIN1251("windows-1251"),
  WIN1252("windows-1252"),
  WIN1250("windows-1250");

  private final String javaName;

  ClientEncoding(String javaName) {
    this.javaName = javaName;
  }

  /// Finds an encoding by any of its usual spellings.
  public static Optional<ClientEncoding> find(String name) {
    String wanted = squeeze(name);
    return Stream.of(values())
        .filter(
            encoding ->
                wanted.equals(squeeze(encoding.name()))
                    || (encoding != SQL_ASCII && wanted.equals(squeeze(encoding.javaName)))
                    || (encoding == UTF8 && wanted.equals("unicode")))
        .findFirst();
  }

  public Charset charset() {
    return Charset.forName(javaName);
  }

  private static String squeeze(String name) {
    var squeezed = new StringBuilder();
    name.toLowerCase(Locale.ROOT)
        .chars()
        .filter(Character::isLetterOrDigit)
        .forEach(squeezed::appendCodePoint);
    return squeezed.toString();
  }
}

package io.pagewise.functions.search;

import java.util.List;

/// What the default parser tells apart, in the order of their numbers, from 1.
enum TokenKind {
  ASCIIWORD("Word, all ASCII"),
  WORD("Word, all letters"),
  NUMWORD("Word, letters and digits"),
  EMAIL("Email address"),
  URL("URL"),
  HOST("Host"),
  SFLOAT("Scientific notation"),
  VERSION("Version number"),
  HWORD_NUMPART("Hyphenated word part, letters and digits"),
  HWORD_PART("Hyphenated word part, all letters"),
  HWORD_ASCIIPART("Hyphenated word part, all ASCII"),
  BLANK("Space symbols"),
  TAG("XML tag"),
  PROTOCOL("Protocol head"),
  NUMHWORD("Hyphenated word, letters and digits"),
  ASCIIHWORD("Hyphenated word, all ASCII"),
  HWORD("Hyphenated word, all letters"),
  URL_PATH("URL path"),
  FILE("File or path name"),
  FLOAT("Decimal notation"),
  INT("Signed integer"),
  UINT("Unsigned integer"),
  ENTITY("XML entity");

  static final List<TokenKind> ALL = List.of(values());

  final String description;

  TokenKind(String description) {
    this.description = description;
  }

  int number() {
    return ALL.indexOf(this) + 1;
  }

  /// Whether its parts follow as tokens of their own.
  boolean isCompound() {
    return this == URL || this == NUMHWORD || this == ASCIIHWORD || this == HWORD;
  }
}

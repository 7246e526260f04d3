package io.pagewise.functions.search;

/// What a dictionary makes of a word that it knows. A dictionary is the `lexize` function of its
/// template, here given the dictionary's options and the word.
///
/// @param lexeme empty for a stop word
/// @param passedOn whether the next dictionary gets it in the word's place
public record Stem(String lexeme, boolean passedOn) {
  static final Stem STOP_WORD = new Stem("", false);
}

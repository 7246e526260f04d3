package io.pagewise.functions.search;

/// A piece of a text, as the parser found it.
record TextToken(TokenKind kind, String text) {}

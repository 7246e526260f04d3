package io.pagewise.executor.tuple;

/// The kinds of page that a loop is generated for.
public enum TupleFormat {
  /// A heap page on which every item is a visible tuple with all its attributes and no NULLs.
  PLAIN_HEAP,
  HEAP,
  INDEX
}

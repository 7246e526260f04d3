package io.pagewise.engine.function;

/// A fact about a function that the binder, the optimizer or an operator may rely on.
public enum Trait {
  /// Gives the size of its argument as that is stored.
  STORED_SIZE,
  /// Gives the compression of its argument as that is stored.
  STORED_COMPRESSION,
  /// It gives a result for every argument, overflow aside. That does not make it leakproof.
  TOTAL,
  /// It gives its argument unchanged, as a cast to a wider integer does.
  IDENTITY,
  /// It stands for a call of a `SECURITY DEFINER` function. It gives its last argument, which is
  /// the function's body and is not to be shown.
  HIDES_BODY,

  /// It tests text against a case-sensitive LIKE pattern.
  LIKE,
  /// It is true only if its first argument has all the elements or keys of its second.
  HOLDS_ALL,
  /// It is true only if its first argument has one of them.
  HOLDS_ANY,
  /// It is [#HOLDS_ALL] with the arguments swapped.
  HELD_WHOLLY,
  /// It matches a `tsvector` against a `tsquery`, in either order.
  HOLDS_WORDS,

  /// It gives a row for each element of an array.
  ELEMENTS,
  /// It gives a row for each integer from its first argument to its second.
  SERIES,
  /// It gives records of the columns that the query lists, which it learns from a row of NULLs
  /// after its arguments.
  TAKES_COLUMN_LIST,
  /// An aggregate whose partial states can be merged.
  MERGEABLE,
  /// An aggregate that gives equal values for any order of its rows, rounding aside.
  ORDER_BLIND,
  /// An aggregate that lists or picks its values, so that users see the order of its rows.
  SHOWS_ORDER,
  /// An aggregate that gives 0 for no rows. Others without direct arguments give NULL.
  ZERO_FOR_NO_ROWS
}

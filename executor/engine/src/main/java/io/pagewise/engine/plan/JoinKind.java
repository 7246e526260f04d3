package io.pagewise.engine.plan;

/// Which rows a join emits. Semi and anti joins emit the columns of one side; the rest emit the
/// left side's and then the right side's.
public enum JoinKind {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  /// Left rows with a match.
  SEMI,
  /// Left rows without a match.
  ANTI,
  /// Right rows with a match, for when the right side is the smaller one.
  RIGHT_SEMI,
  /// Right rows without a match.
  RIGHT_ANTI;

  public boolean emitsLeft() {
    return this != RIGHT_SEMI && this != RIGHT_ANTI;
  }

  /// Whether what a left row yields does not depend on the other left rows, so that the left side
  /// may be joined in pieces.
  public boolean takesLeftRowsSingly() {
    return this == INNER || this == LEFT || this == SEMI || this == ANTI;
  }

  public boolean takesRightRowsSingly() {
    return this == INNER || this == RIGHT || !emitsLeft();
  }
}

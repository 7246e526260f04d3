package io.pagewise.types.value;

/// A part of a `tsquery` that is being built, with the room that stop words took at its two ends. A
/// phrase counts that room into its distance.
public record QueryPiece(TsQuery query, int before, int after) {
  public static final QueryPiece STOP_WORD = of(new TsQuery.Empty());

  public static QueryPiece of(TsQuery query) {
    return new QueryPiece(query, 0, 0);
  }

  private boolean isEmpty() {
    return query instanceof TsQuery.Empty;
  }

  public QueryPiece negated() {
    return isEmpty() ? this : new QueryPiece(new TsQuery.Not(query), before, after);
  }

  public QueryPiece join(TsQuery.Operator operator, int distance, QueryPiece right) {
    if (operator != TsQuery.Operator.PHRASE) {
      if (isEmpty() && right.isEmpty()) {
        return before > right.before ? this : right;
      }
      return isEmpty()
          ? right
          : right.isEmpty() ? this : of(new TsQuery.Pair(operator, 0, query, right.query));
    }
    int gap = after + distance + right.before;
    if (isEmpty()) {
      return new QueryPiece(right.query, gap, right.isEmpty() ? gap : right.after);
    }
    return right.isEmpty()
        ? new QueryPiece(query, before, gap)
        : new QueryPiece(new TsQuery.Pair(operator, gap, query, right.query), before, right.after);
  }
}

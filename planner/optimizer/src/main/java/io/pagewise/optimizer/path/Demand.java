package io.pagewise.optimizer.path;

import io.pagewise.engine.plan.SortKey;
import java.util.List;

/// What the consumer of some rows will do with them.
///
/// @param order the order that it will otherwise sort them into, or none
/// @param rows how many it will read in that order before it stops; infinite for all
/// @param exact whether `rows` is a limit rather than an estimate
/// @param anyOrder whether the order in which they come is of no account, even to a user who asked
///   for none
public record Demand(List<SortKey> order, double rows, boolean exact, boolean anyOrder) {
  public static final Demand ALL = new Demand(List.of(), Double.POSITIVE_INFINITY, false);
  public static final Demand ALL_IN_ANY_ORDER = ALL.takingAnyOrder();

  public Demand(List<SortKey> order, double rows, boolean exact) {
    this(order, rows, exact, false);
  }

  public Demand takingAnyOrder() {
    return new Demand(order, rows, exact, true);
  }

  /// Only what it says of the order in which rows come.
  public Demand forAllRows() {
    return anyOrder ? ALL_IN_ANY_ORDER : ALL;
  }

  public Demand inOrder(List<SortKey> newOrder) {
    return new Demand(newOrder, rows, exact, anyOrder);
  }

  /// The demand on an input that has this many rows for each one that is wanted.
  public Demand times(double factor) {
    return new Demand(order, rows * factor, false, anyOrder);
  }
}

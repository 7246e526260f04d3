package io.pagewise.planner.path;

import io.pagewise.executor.plan.SortKey;
import java.util.List;

/// What the consumer of some rows will do with them.
///
/// @param order the order that it will otherwise sort them into, or none
/// @param rows how many it will read in that order before it stops; infinite for all
public record Demand(List<SortKey> order, double rows) {
  public static final Demand ALL = new Demand(List.of(), Double.POSITIVE_INFINITY);
}

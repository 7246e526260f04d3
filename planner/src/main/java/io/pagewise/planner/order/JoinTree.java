package io.pagewise.planner.order;

import io.pagewise.planner.relational.PgJoin;

/// A way to join a set of members.
sealed interface JoinTree {
  long members();

  double rows();

  double cost();

  record Leaf(int member, double rows, double cost) implements JoinTree {
    @Override
    public long members() {
      return 1L << member;
    }
  }

  record Pair(
      JoinTree left, JoinTree right, PgJoin.Method method, long members, double rows, double cost)
      implements JoinTree {}
}

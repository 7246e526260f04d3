package io.pagewise.sql.bind.definition;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.sql.access.Privileges;
import io.pagewise.sql.access.Roles;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.system.SystemRow;
import io.pagewise.types.system.SystemTables;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/// The condition that row-level security puts on the rows that a role reads from a table.
final class RowPolicies {
  private RowPolicies() {}

  /// Some permissive policy and every restrictive one must let a row through.
  ///
  /// @param read turns a stored condition into an expression
  static Expr condition(
      SystemTables system, Roles roles, int role, int table, Function<String, Expr> read) {
    List<Expr> permissive = new ArrayList<>();
    List<Expr> all = new ArrayList<>();
    for (SystemRow policy : system.where("pg_policy", "polrelid", table)) {
      boolean applies =
          "r*".indexOf(policy.letter("polcmd")) >= 0
              && !policy.isNull("polqual")
              && IntStream.of(policy.integers("polroles"))
                  .anyMatch(named -> named == Privileges.PUBLIC || roles.inherits(role, named));
      if (applies) {
        (policy.bool("polpermissive") ? permissive : all).add(read.apply(policy.text("polqual")));
      }
    }
    if (permissive.isEmpty()) {
      return new Expr.Constant(false, TypeRef.BOOL);
    }
    all.add(permissive.size() == 1 ? permissive.getFirst() : new Expr.Or(permissive));
    return Exprs.and(all);
  }
}

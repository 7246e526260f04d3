package io.pagewise.engine.scan;

import io.pagewise.engine.plan.IndexJoin;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.pages.catalog.Attribute;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.UnknownType;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.OidRanges;
import java.util.stream.Stream;

/// A scan moves values of any type, so that they can be counted and tested for NULL. Anything more
/// fails for a type whose bytes are not known, and this tells which column was the cause.
public final class UnknownColumns {
  private UnknownColumns() {}

  /// Raises 0A000 if a plan's result has such a type.
  public static void checkResult(PlanNode plan, QueryContext context) {
    for (TypeRef type : plan.types()) {
      PgType described = context.types().get(type.oid());
      if (OidRanges.isUsers(type.oid()) && !described.decodable()) {
        var _ = described.codec();
      }
    }
  }

  /// The error with the column's name, if it is about one.
  public static PagewiseException explain(
      PagewiseException error, PlanNode plan, QueryContext context) {
    return error.getCause() instanceof UnknownType unknown
        ? find(plan, unknown.oid(), context).findFirst().orElse(error)
        : error;
  }

  private static Stream<PagewiseException> find(PlanNode node, int type, QueryContext context) {
    Stream<PagewiseException> below =
        node.inputs().stream().flatMap(one -> find(one, type, context));
    SeqScan scan =
        switch (node) {
          case SeqScan own -> own;
          case IndexScan index -> index.rows();
          case IndexJoin join -> join.inner().rows();
          default -> null;
        };
    if (scan == null) {
      return below;
    }
    Relation table = context.catalog(scan.table()).relation(scan.table().relation());
    return Stream.concat(
        table.attributes().stream()
            .filter(column -> scan.attributes().contains(column.number()))
            .filter(column -> holds(context.types().get(column.type().oid()), type))
            .map(column -> refusal(table, column, context.types().get(type))),
        below);
  }

  private static boolean holds(PgType type, int wanted) {
    PgType base = type.base();
    return type.oid() == wanted
        || base.oid() == wanted
        || (base.isArray() && holds(base.element(), wanted));
  }

  private static PagewiseException refusal(Relation table, Attribute column, PgType type) {
    return new PagewiseException(
            SqlState.FEATURE_NOT_SUPPORTED,
            "column \"%s\" of table \"%s\" has type %s, which Pagewise cannot decode"
                .formatted(column.name(), table.name(), type.name()))
        .withHint(
            "Leave this column out of the query. It can only be counted and tested for NULL.");
  }
}

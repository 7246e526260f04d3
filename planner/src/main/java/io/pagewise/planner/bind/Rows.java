package io.pagewise.planner.bind;

import io.pagewise.executor.expr.Expr;
import io.pagewise.storage.type.Oids;
import io.pagewise.storage.type.TypeRef;
import java.util.List;
import java.util.stream.IntStream;

/// Anonymous row values.
final class Rows {
  private Rows() {}

  /// `ROW(values)`, whose fields are `f1`, `f2` and so on.
  static Expr record(List<Expr> values) {
    List<String> names = IntStream.rangeClosed(1, values.size()).mapToObj(i -> "f" + i).toList();
    return new Expr.MakeRow(values, names, TypeRef.of(Oids.RECORD));
  }

  static List<Expr> fields(Expr constructor) {
    return ((Expr.MakeRow) constructor).fields();
  }
}

package io.pagewise.engine.plan;

import io.pagewise.types.codec.TypeRef;
import java.util.List;

/// Reads a session's temporary table: its columns, and then each row's number. Such a plan serves
/// only that session, in this process.
public record HeldScan(String name, Rows rows, List<String> columns, List<TypeRef> types)
    implements PlanNode.Leaf {
  /// The table's rows at one moment.
  public interface Rows {
    long count();
  }
}

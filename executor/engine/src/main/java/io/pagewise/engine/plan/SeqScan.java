package io.pagewise.engine.plan;

import io.pagewise.types.codec.TypeRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads the visible rows of heaps, in block order within each worker.
///
/// @param table the table that the query names
/// @param heaps the tables to read: itself, its heirs or its partitions. Their columns match its
///   own by name.
/// @param attributes attribute numbers in `table`, which are negative for system columns
/// @param filter a condition whose inputs index `attributes`
/// @param outputs how many of the leading attributes are emitted; the rest serve the filter
/// @param pruning what may rule out some of `heaps` when it runs
/// @param search what may rule out some blocks of each
public record SeqScan(
    TableHandle table,
    String alias,
    List<Integer> heaps,
    List<Integer> attributes,
    List<TypeRef> attributeTypes,
    @Nullable Expr filter,
    int outputs,
    @Nullable Pruning pruning,
    @Nullable BlockSearch search)
    implements PlanNode.Leaf {
  @Override
  public List<TypeRef> types() {
    return attributeTypes.subList(0, outputs);
  }
}

package io.pagewise.optimizer.path;

import io.pagewise.engine.plan.BlockSearch;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.Pruning;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.plan.TableHandle;
import io.pagewise.optimizer.cost.Profile;
import io.pagewise.optimizer.cost.Selectivity;
import io.pagewise.optimizer.cost.TableStatistics;
import io.pagewise.types.codec.TypeRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a query wants from a table. All column numbers index `attributes`.
///
/// @param heaps the tables to read after pruning: the table itself, its heirs or its partitions
/// @param conditions all must hold. They may read `Parameter`s, `Variable`s and `Subplan`s without
///   arguments, and come in the order in which a filter should test them.
/// @param outputs how many of the leading attributes are emitted; the rest serve the conditions
/// @param unfiltered the profile of the attributes before any condition, over all partitions
/// @param pruning what can rule out further heaps when the query runs
public record TableAccess(
    TableHandle handle,
    TableStatistics table,
    String alias,
    List<Integer> heaps,
    List<Integer> attributes,
    List<TypeRef> types,
    List<Expr> conditions,
    int outputs,
    Profile unfiltered,
    Selectivity selectivity,
    @Nullable Pruning pruning) {

  /// Whether each run of the scan reads a single heap, so that an index can give it an order.
  public boolean readsOneHeap() {
    Pruning.Slice slice = pruning == null ? null : pruning.slice();
    return heaps.size() == 1 || (slice != null && slice.ofHeaps());
  }

  public TableAccess with(List<Integer> newHeaps, @Nullable Pruning newPruning) {
    return new TableAccess(
        handle,
        table,
        alias,
        newHeaps,
        attributes,
        types,
        conditions,
        outputs,
        unfiltered,
        selectivity,
        newPruning);
  }

  public TableAccess where(List<Expr> newConditions) {
    return new TableAccess(
        handle,
        table,
        alias,
        heaps,
        attributes,
        types,
        newConditions,
        outputs,
        unfiltered,
        selectivity,
        pruning);
  }

  /// The fraction of the table's rows that meet some conditions.
  public double fraction(List<Expr> someConditions) {
    return selectivity.of(someConditions, unfiltered);
  }

  /// The sequential scan that gives these rows.
  public SeqScan seqScan(@Nullable BlockSearch search) {
    Expr filter = conditions.isEmpty() ? null : Exprs.and(conditions);
    return new SeqScan(handle, alias, heaps, attributes, types, filter, outputs, pruning, search);
  }
}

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
/// @param part the share of the scan's rows that it stands for: less than 1 for a [#group]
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
    @Nullable Pruning pruning,
    double part) {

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
        newPruning,
        part);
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
        pruning,
        part);
  }

  /// The access to some of its heaps, while other scans read the rest.
  public TableAccess group(List<Integer> someHeaps) {
    double share =
        Math.clamp(table.shareOf(someHeaps) / Math.max(1e-9, table.shareOf(heaps)), 1e-9, 1);
    return new TableAccess(
        handle,
        table,
        alias,
        someHeaps,
        attributes,
        types,
        conditions,
        outputs,
        new Profile(Math.max(1, unfiltered.rows() * share), 0, unfiltered.columns(), List.of()),
        selectivity,
        pruning == null
            ? new Pruning(null, Exprs.TRUE, null, true)
            : new Pruning(pruning.scheme(), pruning.condition(), pruning.slice(), true),
        part * share);
  }

  public boolean isGroup() {
    return pruning != null && pruning.grouped();
  }

  public double pages() {
    return Math.max(1, table.pages() * part);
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

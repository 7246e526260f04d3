package io.pagewise.optimizer.index;

import io.pagewise.engine.index.IndexDefinition;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.optimizer.path.AccessPath;
import io.pagewise.optimizer.path.AccessPaths;
import io.pagewise.optimizer.path.Demand;
import io.pagewise.optimizer.path.IndexLookup;
import io.pagewise.optimizer.path.TableAccess;
import io.pagewise.optimizer.scalar.Folder;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.sql.stored.StoredTrees;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Offers the planner the indexes of a table.
public final class IndexPaths implements AccessPaths {

  private final SessionState session;
  private final Folder folder;
  private final Function<Catalog, StoredTrees> storedTrees;
  private final boolean enabled;
  private final boolean indexOnly;
  private final boolean bitmaps;
  private final boolean byTid;

  public IndexPaths(
      SessionState session, Folder folder, Function<Catalog, StoredTrees> storedTrees) {

    this.session = session;
    this.folder = folder;
    this.storedTrees = storedTrees;
    this.enabled = isOn(session, "enable_indexscan");
    this.indexOnly = isOn(session, "enable_indexonlyscan");
    this.bitmaps = isOn(session, "enable_bitmapscan");
    this.byTid = isOn(session, "enable_tidscan");
  }

  private static boolean isOn(SessionState session, String name) {
    return !session.setting(name).orElse("on").equals("off");
  }

  @Override
  public List<AccessPath> scans(TableAccess access, Demand demand) {
    List<AccessPath> paths = new ArrayList<>();
    List<IndexTerms> indexes = indexes(access, Terms.map(demand.order(), SortKey::column));
    List<IndexMatch> matches = matches(access, indexes);
    if (mayRuleOutBlocks(access, indexes, matches)) {
      new BlockSearches(access, bitmaps ? indexes : List.of(), byTid)
          .path(demand)
          .ifPresent(paths::add);
    }
    for (IndexMatch match : matches) {
      var costs = new IndexCosts(match, access.table().catalog());
      IndexScan.Order order = access.readsOneHeap() ? match.orderFor(demand.order()) : null;
      if (order != null && !demand.order().isEmpty()) {
        IndexScan scan = match.scan(order, costs.entriesFor(demand.rows()));
        paths.add(
            new AccessPath(
                scan, costs.scan(demand.rows(), true), true, order != IndexScan.Order.BACKWARD));
      }
      if (match.narrows() || match.isIndexOnly()) {
        double rows = demand.order().isEmpty() ? demand.rows() : Double.POSITIVE_INFINITY;
        paths.add(
            new AccessPath(
                match.scan(IndexScan.Order.ANY, costs.entriesFor(rows)),
                costs.scan(rows, false),
                demand.order().isEmpty(),
                true));
      }
    }
    return paths;
  }

  @Override
  public Optional<IndexLookup> lookup(TableAccess access, List<LookupKey> keys) {
    return matches(access, indexes(access, Terms.map(keys, LookupKey::column))).stream()
        .flatMap(
            match ->
                KeyLookup.of(match, keys, new IndexCosts(match, access.table().catalog())).stream())
        .min(Comparator.comparingDouble(lookup -> lookup.cost(KeyLookup.TYPICAL_OUTER_ROWS)));
  }

  @Override
  public List<TableAccess> groups(TableAccess access) {
    List<List<Integer>> groups =
        enabled && access.heaps().size() > 1
            ? LikeHeaps.of(access.table(), access.heaps()).groups()
            : List.of();
    return groups.size() < 2 ? List.of() : Terms.map(groups, access::group);
  }

  /// A quick test that spares most scans the search.
  private static boolean mayRuleOutBlocks(
      TableAccess access, List<IndexTerms> indexes, List<IndexMatch> matches) {
    return !access.conditions().isEmpty()
        && (access.attributes().contains(-1)
            || indexes.stream()
                .anyMatch(terms -> terms.index().method() != IndexDefinition.Method.BTREE)
            || access.conditions().stream().anyMatch(Expr.Or.class::isInstance)
            || matches.stream().filter(IndexMatch::narrows).count() > 1);
  }

  /// What the B-trees among some indexes can do.
  private List<IndexMatch> matches(TableAccess access, List<IndexTerms> indexes) {
    List<IndexMatch> matches = new ArrayList<>();
    for (IndexTerms terms : indexes) {
      if (terms.index().method() == IndexDefinition.Method.BTREE) {
        IndexMatch.of(terms, access, indexOnly, access.table().catalog().types())
            .ifPresent(matches::add);
      }
    }
    return matches;
  }

  /// @param wanted the columns to sort or look up by
  private List<IndexTerms> indexes(TableAccess access, List<Integer> wanted) {
    Catalog catalog = access.table().catalog();
    if (!enabled || access.heaps().isEmpty()) {
      return List.of();
    }
    List<IndexTerms> indexes = new ArrayList<>();
    for (IndexDefinition index : LikeHeaps.of(access.table(), access.heaps()).common()) {
      Relation table = catalog.relation(index.row().table());
      if (index.method() == IndexDefinition.Method.BTREE
          || (!access.conditions().isEmpty() && index.isCurrent(catalog))) {
        IndexTerms.of(index, table, access, folder, () -> storedTrees.apply(catalog))
            .map(terms -> confirmedIfUseful(terms, access, wanted))
            .ifPresent(indexes::add);
      }
    }
    return indexes;
  }

  /// Confirming an order reads the whole index, so it waits for a query that could gain by it.
  private IndexTerms confirmedIfUseful(IndexTerms terms, TableAccess access, List<Integer> wanted) {
    IndexDefinition index = terms.index();
    List<Expr> gained = terms.columns().subList(index.searchableKeys(), index.confirmableKeys());
    if (gained.isEmpty() || index.method() != IndexDefinition.Method.BTREE) {
      return terms;
    }
    BitSet used = Terms.inputs(access.conditions());
    wanted.forEach(used::set);
    if (!used.intersects(Terms.inputs(gained))) {
      return terms;
    }
    return index
        .confirmed(access.table().catalog(), access.heaps(), session::checkCancelled)
        .map(confirmed -> new IndexTerms(confirmed, terms.columns(), terms.predicate()))
        .orElse(terms);
  }
}

package io.pagewise.optimizer.index;

import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.function.Trait;
import io.pagewise.engine.index.GinEntries;
import io.pagewise.engine.index.IndexDefinition;
import io.pagewise.engine.plan.BlockSearch;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.optimizer.cost.Costs;
import io.pagewise.optimizer.path.AccessPath;
import io.pagewise.optimizer.path.Demand;
import io.pagewise.optimizer.path.TableAccess;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.types.codec.Oids;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/// Finds the best way to rule out blocks of a table: by BRIN and GIN indexes, by `ctid`, and by
/// several indexes at once.
final class BlockSearches {
  /// Reading one entry, and marking its block.
  private static final double ENTRY = 6;

  private static final double OPEN = 5_000;

  /// A page that does not follow the one before it, and all of whose rows are tested.
  private static final double SCATTERED_PAGE = 1.5 * Costs.PAGE;

  private static final double SUMMARY = 300;
  private static final double USUAL_RANGE_BLOCKS = 128;

  /// Statistics say little of elements and keys, and a search that finds too much costs little.
  private static final double MOST_FOUND_BY_GIN = 0.002;

  private static final double FOUND_BY_TID = 0.01;

  /// @param share of the table's blocks
  /// @param used the conditions that it serves
  private record Priced(BlockSearch search, double cost, double share, List<Expr> used) {}

  private final TableAccess access;
  private final List<IndexTerms> indexes;
  private final boolean byTid;
  private final Catalog catalog;
  private final double pages;
  private final double wholeScan;

  BlockSearches(TableAccess access, List<IndexTerms> indexes, boolean byTid) {
    this.access = access;
    this.indexes = indexes;
    this.byTid = byTid;
    this.catalog = access.table().catalog();
    this.pages = access.pages();
    this.wholeScan =
        pages * SCATTERED_PAGE
            + access.unfiltered().rows()
                * (Costs.TUPLE + Costs.OPERATOR * access.conditions().size());
  }

  Optional<AccessPath> path(Demand demand) {
    double found = Math.max(1, access.unfiltered().rows() * access.fraction(access.conditions()));
    double read = demand.order().isEmpty() ? Math.min(1, demand.rows() / found) : 1;
    List<Priced> candidates = candidates(access.conditions());
    // A lone B-tree is better read by an index scan.
    return best(candidates)
        .filter(BlockSearches::isMoreThanABTree)
        .or(() -> best(candidates.stream().filter(BlockSearches::isMoreThanABTree).toList()))
        .map(
            best ->
                new AccessPath(
                    access.seqScan(best.search),
                    best.cost + read * best.share * wholeScan,
                    false,
                    true));
  }

  private static boolean isMoreThanABTree(Priced priced) {
    return !(priced.search instanceof BlockSearch.InBTree);
  }

  /// Takes the search that pays best, and adds those that repay their own cost. A second search on
  /// the same conditions would find the same rows.
  private Optional<Priced> best(List<Priced> candidates) {
    List<BlockSearch> parts = new ArrayList<>();
    List<Expr> used = new ArrayList<>();
    double cost = 0;
    double share = 1;
    for (Priced next : candidates) {
      if (parts.isEmpty()
          || (Collections.disjoint(used, next.used)
              && next.cost < share * (1 - next.share) * wholeScan)) {
        parts.add(next.search);
        used.addAll(next.used);
        cost += next.cost;
        share *= next.share;
      }
    }
    return parts.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Priced(
                parts.size() == 1 ? parts.getFirst() : new BlockSearch.Every(parts),
                cost,
                share,
                used));
  }

  /// Those that pay best come first.
  private List<Priced> candidates(List<Expr> conditions) {
    List<Priced> candidates = new ArrayList<>();
    TableAccess narrowed = access.where(conditions);
    for (IndexTerms terms : indexes) {
      IndexDefinition.Method method = terms.index().method();
      if (method != IndexDefinition.Method.GIN) {
        IndexMatch.of(terms, narrowed, false, catalog.types())
            .filter(match -> !match.keys().isEmpty() && !usedBy(match).isEmpty())
            .flatMap(
                match -> method == IndexDefinition.Method.BRIN ? inBrin(match) : inBTree(match))
            .ifPresent(candidates::add);
      } else if (terms.covers(conditions, catalog.types())) {
        conditions.forEach(condition -> inGin(terms, condition).ifPresent(candidates::add));
      }
    }
    for (Expr condition : conditions) {
      if (condition instanceof Expr.Or or) {
        either(or).ifPresent(candidates::add);
      }
    }
    byTid(conditions).ifPresent(candidates::add);
    candidates.sort(Comparator.comparingDouble(one -> one.cost + one.share * wholeScan));
    return candidates;
  }

  private static List<Expr> usedBy(IndexMatch match) {
    return match.sources().stream().flatMap(List::stream).toList();
  }

  private Optional<Priced> either(Expr.Or condition) {
    List<BlockSearch> parts = new ArrayList<>();
    double cost = 0;
    double share = 0;
    for (Expr one : condition.terms()) {
      Priced part = best(candidates(Exprs.conjuncts(one))).orElse(null);
      if (part == null) {
        return Optional.empty();
      }
      parts.add(part.search);
      cost += part.cost;
      share += part.share * (1 - share);
    }
    return Optional.of(new Priced(new BlockSearch.Either(parts), cost, share, List.of(condition)));
  }

  /// The share of runs of so many blocks that hold any of some rows.
  private double share(double rows, double correlation, double run) {
    double together = Math.min(1, rows / Math.max(1, access.unfiltered().rows()) + run / pages);
    double apart = -Math.expm1(-rows * run / pages);
    return correlation * correlation * together + (1 - correlation * correlation) * apart;
  }

  private Optional<Priced> inBTree(IndexMatch match) {
    var costs = new IndexCosts(match, catalog);
    double entries = costs.entriesFor(Double.POSITIVE_INFINITY);
    return Optional.of(
        new Priced(
            new BlockSearch.InBTree(match.terms().index().relation().oid(), match.conditions()),
            access.heaps().size() * OPEN + costs.search() + entries * ENTRY,
            share(entries, costs.correlation(), 1),
            usedBy(match)));
  }

  /// Whoever makes such an index expects the table to be in its order.
  private Optional<Priced> inBrin(IndexMatch match) {
    List<IndexScan.Condition> tests = withoutNullTests(match.conditions());
    double rows = access.unfiltered().rows() * access.fraction(usedBy(match));
    return Optional.of(
            new Priced(
                new BlockSearch.InBrin(match.terms().index().relation().oid(), tests),
                access.heaps().size() * OPEN + pages / USUAL_RANGE_BLOCKS * SUMMARY,
                share(rows, 1, Math.min(USUAL_RANGE_BLOCKS, pages / 8)),
                usedBy(match)))
        .filter(_ -> !tests.isEmpty());
  }

  private static List<IndexScan.Condition> withoutNullTests(List<IndexScan.Condition> tests) {
    return tests.stream().filter(test -> !test.values().isEmpty()).toList();
  }

  private Optional<Priced> inGin(IndexTerms terms, Expr condition) {
    if (!(condition instanceof Expr.Call call) || call.arguments().size() != 2) {
      return Optional.empty();
    }
    Descriptor function = Descriptor.of(call);
    boolean flipped = Terms.isRowFree(call.arguments().getFirst());
    Expr subject = call.arguments().get(flipped ? 1 : 0);
    Expr value = call.arguments().get(flipped ? 0 : 1);
    boolean words = function.is(Trait.HOLDS_WORDS) && value.type().oid() == Oids.TSQUERY;
    boolean all = words || function.is(flipped ? Trait.HELD_WHOLLY : Trait.HOLDS_ALL);
    boolean arrays = catalog.types().get(subject.type().oid()).base().isArray();
    if (!(all || (function.is(Trait.HOLDS_ANY) && (arrays || !flipped)))
        || !Terms.isRowFree(value)) {
      return Optional.empty();
    }
    for (int column = 0; column < terms.index().keys().size(); column++) {
      IndexDefinition.Key key = terms.index().keys().get(column);
      boolean serves =
          switch (key.operatorClass()) {
            case GinEntries.ARRAYS -> arrays && call.collation() == key.collation();
            case GinEntries.JSONB -> !arrays;
            case GinEntries.WORDS -> words;
            case GinEntries.JSONB_PATHS ->
                catalog.types().get(value.type().oid()).base().oid() == Oids.JSONB;
            default -> false;
          };
      if (serves && key.searchable() && IndexTerms.same(subject, terms.columns().get(column))) {
        double rows =
            access.unfiltered().rows()
                * Math.min(MOST_FOUND_BY_GIN, access.fraction(List.of(condition)));
        var search = new BlockSearch.InGin(terms.index().relation().oid(), column, value, all);
        return Optional.of(
            new Priced(
                search,
                access.heaps().size() * OPEN + rows * ENTRY,
                share(rows, 0, 1),
                List.of(condition)));
      }
    }
    return Optional.empty();
  }

  private Optional<Priced> byTid(List<Expr> conditions) {
    int column = access.attributes().indexOf(-1);
    if (column < 0 || !byTid) {
      return Optional.empty();
    }
    var key =
        new KeyConditions(
            0,
            new Expr.Input(column, access.types().get(column)),
            IndexDefinition.Key.TID,
            catalog.types());
    List<IndexScan.Condition> tests =
        withoutNullTests(
            conditions.stream()
                .flatMap(one -> key.find(one).stream())
                .flatMap(found -> found.tests().stream())
                .toList());
    return tests.isEmpty()
        ? Optional.empty()
        : Optional.of(new Priced(new BlockSearch.ByTid(tests), 0, FOUND_BY_TID, List.of()));
  }
}

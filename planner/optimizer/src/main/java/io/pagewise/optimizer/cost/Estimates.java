package io.pagewise.optimizer.cost;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.TableHandle;
import io.pagewise.optimizer.equivalence.ClassMember;
import io.pagewise.optimizer.equivalence.EquivalenceClass;
import io.pagewise.optimizer.equivalence.EquivalenceClasses;
import io.pagewise.optimizer.equivalence.MemberIndex;
import io.pagewise.optimizer.relational.PgFilter;
import io.pagewise.optimizer.relational.PgJoin;
import io.pagewise.optimizer.relational.PgLateral;
import io.pagewise.optimizer.relational.PgLeaf;
import io.pagewise.optimizer.relational.PgMultiJoin;
import io.pagewise.optimizer.relational.PgProject;
import io.pagewise.optimizer.relational.PgRel;
import io.pagewise.optimizer.relational.PgScan;
import io.pagewise.optimizer.relational.PgStep;
import io.pagewise.optimizer.relational.PgUnion;
import io.pagewise.optimizer.scalar.Folder;
import io.pagewise.optimizer.scalar.Logic;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.types.codec.Types;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.util.ImmutableBitSet;

/// Calcite's metadata for one statement: the [Profile] of each node, computed once.
///
/// It answers directly, so that the first query need not wait for Calcite to compile its handlers.
public final class Estimates extends RelMetadataQuery {
  private static final double GUESSED_DISTINCT = 200;

  private final Statistics statistics;
  private final long cacheBytes;
  private final Selectivity selectivity;
  private final Supplier<MemberIndex> memberIndexes;
  private final Function<PgScan, List<Integer>> pruner;
  private final IdentityHashMap<PgRel, Profile> profiles = new IdentityHashMap<>();
  private final IdentityHashMap<PgMultiJoin, EquivalenceClasses> equivalences =
      new IdentityHashMap<>();

  /// @param pruner gives the heaps that may hold rows of a scan
  public Estimates(
      Statistics statistics,
      long cacheBytes,
      Types types,
      Folder folder,
      Supplier<MemberIndex> memberIndexes,
      Function<PgScan, List<Integer>> pruner) {
    super(new NoHandlers());
    this.statistics = statistics;
    this.cacheBytes = cacheBytes;
    this.selectivity = new Selectivity(types, folder);
    this.memberIndexes = memberIndexes;
    this.pruner = pruner;
  }

  @Override
  public Double getRowCount(RelNode rel) {
    return profile(PgRel.of(rel)).rows();
  }

  @Override
  public Boolean areColumnsUnique(RelNode rel, ImmutableBitSet columns) {
    return profile(PgRel.of(rel)).isUnique(columns.toBitSet());
  }

  public Selectivity selectivity() {
    return selectivity;
  }

  public TableHandle handle(PgScan scan) {
    return TableHandle.Stored.in(table(scan).catalog(), scan.table().relation());
  }

  public TableStatistics table(PgScan scan) {
    return statistics.at(scan.table()).of(scan.table().relation(), scan.table().only());
  }

  /// The heaps that are left after pruning.
  public List<Integer> heaps(PgScan scan) {
    return pruner.apply(scan);
  }

  public EquivalenceClasses equivalences(PgMultiJoin join) {
    return equivalences.computeIfAbsent(join, _ -> EquivalenceClasses.of(join, memberIndexes));
  }

  public JoinGraph graph(PgMultiJoin join) {
    return new JoinGraph(
        join,
        Terms.map(join.members(), member -> profile(member.rel())),
        equivalences(join),
        selectivity,
        this::domainInPartition);
  }

  /// Where pruning has left one partition, its own statistics say how many values a member has.
  private double domainInPartition(EquivalenceClass equal, ClassMember member) {
    PgScan scan = member.scan();
    double domain = Double.POSITIVE_INFINITY;
    if (scan == null || heaps(scan).size() != 1 || table(scan).heaps().size() == 1) {
      return domain;
    }
    TableStatistics partition = statistics.at(scan.table()).of(heaps(scan).getFirst(), true);
    int oid = partition.relation().oid();
    for (ClassMember own : equal.ofPartition(member.relation(), oid, partition.catalog())) {
      int attribute = Terms.column(own.value());
      if (attribute > 0) {
        domain =
            Math.min(
                domain, partition.column(attribute).map(ColumnStatistics::distinct).orElse(domain));
      }
    }
    return domain;
  }

  public Profile profile(PgRel rel) {
    Profile known = profiles.get(rel);
    if (known == null) {
      known = compute(rel);
      profiles.put(rel, known);
    }
    return known;
  }

  private Profile compute(PgRel rel) {
    return switch (rel) {
      case PgScan scan -> ofScan(scan);
      case PgLeaf leaf -> ofLeaf(leaf);
      case PgFilter filter -> filtered(profile(rel.input()), filter.conditions());
      case PgProject project -> Profiles.projected(profile(rel.input()), project.outputs());
      case PgStep step -> Profiles.after(step.step(), profile(rel.input()), rel.width());
      case PgUnion union -> Profiles.union(Terms.map(union.branches(), this::profile));
      case PgMultiJoin join -> graph(join).profile();
      case PgJoin join -> Profiles.joined(join, profile(rel.input(0)), profile(rel.input(1)));
      case PgLateral _ -> Profiles.lateral(profile(rel.input(0)), profile(rel.input(1)));
    };
  }

  private Profile ofLeaf(PgLeaf leaf) {
    double cost = leaf.rows() * Costs.TUPLE;
    return leaf.origin()
        .map(this::profile)
        .map(origin -> new Profile(origin.rows(), cost, origin.columns(), origin.keys()))
        .orElseGet(() -> Profile.opaque(leaf.rows(), cost, leaf.width()));
  }

  /// The profile of a scan's columns before its conditions.
  public Profile unfiltered(PgScan scan) {
    TableStatistics table = table(scan);
    double rows = Math.max(1, table.rows());
    var columns = new ArrayList<Profile.Column>();
    for (int attribute : scan.attributes()) {
      ColumnStatistics column = table.column(attribute).orElse(null);
      double guess = Math.min(rows, Math.max(GUESSED_DISTINCT, rows / 100));
      boolean isKey = attribute == -1 || table.keys().contains(List.of(attribute));
      double domain = isKey ? rows : column == null ? guess : column.distinct();
      columns.add(new Profile.Column(domain, table.isNotNull(attribute), column));
    }
    var keys = new ArrayList<BitSet>();
    for (List<Integer> key : table.keys()) {
      if (scan.attributes().containsAll(key)) {
        var set = new BitSet();
        key.forEach(attribute -> set.set(scan.attributes().indexOf(attribute)));
        keys.add(set);
      }
    }
    return new Profile(rows, 0, columns, keys);
  }

  /// The part of a sequential scan's cost for each row that it emits.
  public double emitCost(PgScan scan) {
    return scan.width() * ScanRates.of(table(scan), cacheBytes).value();
  }

  private Profile ofScan(PgScan scan) {
    TableStatistics table = table(scan);
    Profile kept = filtered(unfiltered(scan), scan.conditions());
    int read = heaps(scan).size();
    double share = table.shareOf(heaps(scan));
    double rows = Math.min(kept.rows(), table.rows() * share);
    ScanRates rates = ScanRates.of(table, cacheBytes);
    double whole =
        table.pages() * rates.page()
            + table.rows() * rates.tuple()
            + kept.cost() * rates.filtering();
    double cost = read * ScanRates.OPEN_HEAP + whole * share + rows * emitCost(scan);
    return new Profile(rows, cost, kept.columns(), kept.keys());
  }

  private Profile filtered(Profile input, List<Expr> conditions) {
    if (conditions.isEmpty()) {
      return input;
    }
    var byColumn = new LinkedHashMap<Integer, List<Expr>>();
    var others = new ArrayList<Expr>();
    int work = 0;
    for (Expr condition : conditions) {
      BitSet inputs = Exprs.inputs(condition);
      if (inputs.cardinality() == 1) {
        byColumn.computeIfAbsent(inputs.length() - 1, _ -> new ArrayList<>()).add(condition);
      } else {
        others.add(condition);
      }
      work += Terms.cost(condition);
    }
    double fraction = selectivity.of(others, input);
    var columns = new ArrayList<>(input.columns());
    for (var entry : byColumn.entrySet()) {
      int index = entry.getKey();
      double own = selectivity.of(entry.getValue(), input);
      Profile.Column old = columns.get(index);
      boolean notNull =
          old.notNull() || Logic.rejectsNulls(Exprs.and(entry.getValue()), index, index + 1);
      columns.set(
          index, new Profile.Column(Math.max(1, old.domain() * own), notNull, old.statistics()));
      fraction *= own;
    }
    // Later conditions see only the rows that earlier ones kept.
    double cost = input.rows() * Costs.OPERATOR * work / Math.sqrt(conditions.size());
    return new Profile(
        input.rows() * fraction,
        input.cost() + cost,
        columns,
        Profiles.keysGiven(input.keys(), conditions));
  }
}

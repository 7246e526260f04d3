package io.pagewise.optimizer.translate;

import io.pagewise.engine.plan.ChangeScan;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.HeldScan;
import io.pagewise.engine.plan.JoinKind;
import io.pagewise.optimizer.context.Planning;
import io.pagewise.optimizer.relational.Correlation;
import io.pagewise.optimizer.relational.PgJoin;
import io.pagewise.optimizer.relational.PgLateral;
import io.pagewise.optimizer.relational.PgLeaf;
import io.pagewise.optimizer.relational.PgMultiJoin;
import io.pagewise.optimizer.relational.PgRel;
import io.pagewise.optimizer.relational.PgScan;
import io.pagewise.optimizer.relational.PgStep;
import io.pagewise.optimizer.relational.Step;
import io.pagewise.optimizer.scalar.Logic;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.sql.bind.context.SystemColumns;
import io.pagewise.sql.query.ColumnRef;
import io.pagewise.sql.query.From;
import io.pagewise.sql.query.Query;
import io.pagewise.types.codec.TypeRef;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Translates a FROM clause.
final class FromItems {
  private static final double GUESSED_CHANGES = 100_000;

  private final Planning planning;
  private final Translator translator;
  private final Scalars scalars;
  private final Usage usage;
  private final CommonTables commonTables;

  FromItems(Planning planning, Translator translator, Scalars scalars, Usage usage) {
    this.planning = planning;
    this.translator = translator;
    this.scalars = scalars;
    this.usage = usage;
    this.commonTables = new CommonTables(planning, translator, usage);
  }

  Block translate(Query query, @Nullable Link link) {
    query.with().forEach(commonTables::declare);
    if (query.from().isEmpty()) {
      return emptyBlock(link);
    }
    Block block = item(query.from().getFirst(), link);
    for (From next : query.from().subList(1, query.from().size())) {
      join(block, JoinKind.INNER, next, null);
    }
    return block;
  }

  private Block emptyBlock(@Nullable Link link) {
    return new Block(PgLeaf.oneRow(planning.cluster()), link);
  }

  private Block item(From item, @Nullable Link link) {
    return switch (item) {
      case From.Table table -> table(table, link);
      case From.Held(int id, HeldScan scan) ->
          Block.ofSource(
              id,
              new PgLeaf(planning.cluster(), scan, Math.max(1, scan.rows().count()), List.of()),
              link);
      case From.Changes changes -> changes(changes, link);
      case From.Subquery(int id, Query query) ->
          Block.ofSource(id, translator.query(query, link), link);
      case From.Barrier view -> behind(new Step.Barrier(), view, link);
      case From.DefinerBody body ->
          behind(new Step.DefinerBody(body.function(), body.rows()), body, link);
      case From.CommonTableUse(int id, int table) ->
          Block.ofSource(id, commonTables.use(table, link), link);
      case From.Values values -> Block.ofSource(values.id(), values(values, link), link);
      case From.Functions functions -> {
        Block block = emptyBlock(link);
        call(functions, block);
        yield block;
      }
      case From.SetOperation operation ->
          Block.ofSource(operation.id(), setOperation(operation, link), link);
      case From.Join join -> {
        Block block = item(join.left(), link);
        join(block, join.kind(), join.right(), join.condition());
        yield block;
      }
    };
  }

  private Block behind(Step edge, From.Nested item, @Nullable Link link) {
    return Block.ofSource(item.id(), new PgStep(translator.query(item.query(), link), edge), link);
  }

  private Block table(From.Table table, @Nullable Link link) {
    Relation relation = table.in(planning.catalog()).relation(table.relation());
    List<Integer> attributes = List.copyOf(usage.columnsOf(table.id()).keySet());
    List<TypeRef> types = Terms.map(attributes, number -> typeOf(relation, number));
    var block =
        new Block(new PgScan(planning.cluster(), table, attributes, types, List.of()), link);
    for (int i = 0; i < attributes.size(); i++) {
      block.define(new ColumnRef(table.id(), attributes.get(i), types.get(i)), block.column(i));
    }
    return block;
  }

  private Block changes(From.Changes changes, @Nullable Link link) {
    Block outer = emptyBlock(link);
    List<Expr> arguments =
        Terms.map(changes.scan().arguments(), value -> scalars.convertInPlace(value, outer));
    List<Integer> numbers = List.copyOf(usage.columnsOf(changes.id()).keySet());
    ChangeScan scan = changes.scan().with(arguments, Terms.map(numbers, number -> number - 1));
    var block = new Block(new PgLeaf(planning.cluster(), scan, GUESSED_CHANGES, arguments), link);
    for (int i = 0; i < numbers.size(); i++) {
      block.define(
          new ColumnRef(changes.id(), numbers.get(i), scan.types().get(i)), block.column(i));
    }
    return block;
  }

  private static TypeRef typeOf(Relation relation, int attribute) {
    return attribute < 0
        ? SystemColumns.type(attribute)
        : relation.attributes().get(attribute - 1).type();
  }

  private PgRel values(From.Values values, @Nullable Link link) {
    Block block = emptyBlock(link);
    List<List<Expr>> rows =
        Terms.map(values.rows(), row -> Terms.map(row, v -> scalars.convertInPlace(v, block)));
    return PgLeaf.values(planning.cluster(), rows, values.types());
  }

  /// Runs functions for each row of the block.
  private void call(From.Functions functions, Block block) {
    List<Expr> calls = Terms.map(functions.calls(), call -> scalars.convertInPlace(call, block));
    int first = block.rel().width();
    block.apply(new Step.ProjectSet(calls, functions.ordinality()));
    List<Expr> all = Terms.columns(block.rel().types());
    block.name(functions.id(), all.subList(first, all.size()));
  }

  private PgRel setOperation(From.SetOperation operation, @Nullable Link link) {
    PgRel left = SetOperations.typed(translator.query(operation.left(), link), operation.types());
    Supplier<PgRel> right =
        () -> SetOperations.typed(translator.query(operation.right(), link), operation.types());
    return commonTables
        .recursion(operation, left, right)
        .orElseGet(() -> SetOperations.combine(operation, left, right.get(), planning.operators()));
  }

  private void join(Block left, JoinKind kind, From item, @Nullable Expr condition) {
    if (kind == JoinKind.INNER
        && item instanceof From.Functions functions
        && reads(functions, left)) {
      call(functions, left);
      scalars.filter(condition, left);
      return;
    }
    var link = new Link(left, planning.ids());
    Block right = item(item, link);
    Correlation correlation = link.correlation();
    boolean unconditional =
        kind == JoinKind.INNER || Logic.isTrue(Exprs.and(Exprs.conjuncts(condition)));
    if (!correlation.isEmpty() && unconditional && joinSingleRow(left, right, correlation)) {
      scalars.filter(condition, left);
      return;
    }
    PgRel outer = left.rel();
    left.adopt(right, value -> Terms.shift(value, outer.width()));
    if (kind == JoinKind.INNER) {
      left.extend(connect(kind, outer, right.rel(), correlation, List.of()));
      scalars.filter(condition, left);
    } else {
      List<Expr> on = Logic.factors(scalars.convertOptional(condition, left));
      left.extend(connect(kind, outer, right.rel(), correlation, on));
    }
  }

  private static boolean reads(From.Functions functions, Block block) {
    return functions.calls().stream()
        .anyMatch(call -> Exprs.contains(call, node -> block.find(node) != null));
  }

  /// Joins a lateral subquery that yields exactly one row, as a scalar subquery would be.
  private boolean joinSingleRow(Block left, Block right, Correlation correlation) {
    List<Expr> values =
        planning.settings().rewrites()
            ? new SingleRows(planning, left, correlation).lateral(right.rel())
            : null;
    if (values == null) {
      return false;
    }
    List<Expr> columns = Terms.map(left.materialize(values), left::column);
    left.adopt(right, value -> Terms.substitute(value, columns));
    return true;
  }

  private PgRel connect(
      JoinKind kind, PgRel left, PgRel right, Correlation correlation, List<Expr> on) {
    if (kind == JoinKind.FULL) {
      return new PgJoin(kind, left, right, on, null);
    }
    if (correlation.isEmpty()) {
      return PgMultiJoin.of(kind, left, right, on);
    }
    Decorrelator.Pulled pulled =
        planning.settings().rewrites() ? new Decorrelator(correlation).pull(right) : null;
    if (pulled == null) {
      return new PgLateral(kind, left, right, correlation, on);
    }
    List<Expr> links =
        Terms.map(pulled.conditions(), test -> correlation.overJoin(test, left.width()));
    return PgMultiJoin.of(kind, left, pulled.rel(), Terms.concat(links, on));
  }
}

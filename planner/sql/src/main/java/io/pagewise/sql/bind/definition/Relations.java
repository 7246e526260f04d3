package io.pagewise.sql.bind.definition;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.pages.catalog.Attribute;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.sql.bind.context.Access;
import io.pagewise.sql.bind.context.Place;
import io.pagewise.sql.bind.context.Scope;
import io.pagewise.sql.bind.context.SystemColumns;
import io.pagewise.sql.bind.value.BoundValues;
import io.pagewise.sql.bind.value.StoredDefinitions;
import io.pagewise.sql.query.ColumnRef;
import io.pagewise.sql.query.From;
import io.pagewise.sql.query.Ids;
import io.pagewise.sql.query.Query;
import io.pagewise.sql.query.Resolver;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ColumnDefaultRow;
import io.pagewise.types.system.RelationKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/// Opens tables and views, and checks that they and their columns may be read.
public final class Relations {
  private final Catalog catalog;
  private final Ids ids;
  private final StoredDefinitions definitions;
  private final Place place;
  private final Access access;
  private final Finishing finishing;
  private final Set<List<Integer>> expanding = new HashSet<>();

  public Relations(
      Catalog catalog,
      Ids ids,
      StoredDefinitions definitions,
      Place place,
      Access access,
      Finishing finishing) {
    this.catalog = catalog;
    this.ids = ids;
    this.definitions = definitions;
    this.place = place;
    this.access = access;
    this.finishing = finishing;
  }

  private static void requireRows(Relation relation) {
    if (relation.kind().isIndex() || relation.kind() == RelationKind.COMPOSITE_TYPE) {
      throw new PagewiseException(
              SqlState.WRONG_OBJECT_TYPE, "cannot open relation \"" + relation.name() + "\"")
          .withDetail(
              "This operation is not supported for "
                  + (relation.kind() == RelationKind.COMPOSITE_TYPE
                      ? "composite types."
                      : "indexes."));
    }
  }

  /// A table as it was at the point of another catalog.
  public Open openAt(Catalog then, Relation relation, boolean only, String alias) {
    requireRows(relation);
    access.relationAt(then, relation.oid());
    return new Open(
        then,
        relation,
        new From.Table(
            ids.nextSource(), relation.oid(), only, alias, then == catalog ? 0 : then.position()));
  }

  public Open open(Relation relation, boolean only, String alias) {
    requireRows(relation);
    access.relation(relation.oid());
    int id = ids.nextSource();
    if (relation.kind() != RelationKind.VIEW) {
      var table = new From.Table(id, relation.oid(), only, alias, 0);
      return new Open(
          catalog, relation, access.appliesPolicies(relation) ? guarded(relation, table) : table);
    }
    Query query = view(relation);
    boolean barrier = relation.row().isOn("security_barrier");
    return new Open(
        catalog, relation, barrier ? new From.Barrier(id, query) : new From.Subquery(id, query));
  }

  /// The rows that its policies allow, behind a barrier. Its stored columns keep their numbers, and
  /// the system columns follow.
  private From.Source guarded(Relation relation, From.Table table) {
    var rows = new Open(catalog, relation, table);
    List<Query.Output> outputs = new ArrayList<>();
    for (Attribute column : relation.attributes()) {
      boolean stored = !column.dropped() && !column.virtual();
      outputs.add(Query.Output.of(column.name(), stored ? rows.read(column.number()) : Exprs.TRUE));
    }
    for (String system : SystemColumns.NAMES) {
      outputs.add(Query.Output.of(system, rows.read(SystemColumns.number(system))));
    }
    int reader = place.environment().reader();
    Expr allowed =
        expand(
            relation,
            "policy",
            reader,
            () ->
                RowPolicies.condition(
                    catalog.system(),
                    access.privileges().roles(),
                    reader,
                    relation.oid(),
                    tree ->
                        definitions
                            .trees()
                            .expression(
                                tree,
                                number -> number == 0 ? rows.row() : rows.read(number),
                                null)));
    return new From.Barrier(ids.nextSource(), Query.of(List.of(table), outputs).withWhere(allowed));
  }

  private Query view(Relation view) {
    int reader = access.privileges().readerInside(view.oid(), place.environment().role());
    return expand(view, "rules", reader, () -> definitions.view(view));
  }

  private <T> T expand(Relation relation, String what, int reader, Supplier<T> definition) {
    var key = List.of(relation.oid(), reader);
    if (!expanding.add(key)) {
      throw new PagewiseException(
          SqlState.INVALID_OBJECT_DEFINITION,
          "infinite recursion detected in " + what + " for relation \"" + relation.name() + "\"");
    }
    try {
      return place.within(new Scope(null), place.environment().readBy(reader), definition);
    } finally {
      expanding.remove(key);
    }
  }

  public final class Open implements Resolver.OpenRelation {
    private final Catalog home;
    private final Relation relation;
    private final From.Source source;
    private final int reader = place.environment().reader();

    private Open(Catalog home, Relation relation, From.Source source) {
      this.home = home;
      this.relation = relation;
      this.source = source;
    }

    @Override
    public From.Source source() {
      return source;
    }

    @Override
    public Expr column(int attribute) {
      if (attribute == 0) {
        return wholeRow(true);
      }
      checkColumn(attribute);
      return read(attribute);
    }

    /// Whoever may read another point may read every column.
    private void checkColumn(int attribute) {
      if (home == catalog) {
        access.column(reader, relation.oid(), attribute);
      }
    }

    /// A column, whether or not the role may read it.
    public Expr read(int number) {
      if (number < 0) {
        int column = source instanceof From.Nested ? relation.attributes().size() - number : number;
        return new ColumnRef(source.id(), column, SystemColumns.type(number));
      }
      Attribute attribute = relation.attributes().get(number - 1);
      if (home != catalog) {
        new TypeDrift(home.types(), catalog.types()).check(relation, attribute);
      }
      if (attribute.virtual()) {
        return generated(attribute);
      }
      return new ColumnRef(source.id(), number, attribute.type());
    }

    private Expr generated(Attribute attribute) {
      String tree =
          ColumnDefaultRow.ofRelation(home.system(), relation.oid()).stream()
              .filter(row -> row.attribute() == attribute.number())
              .findFirst()
              .orElseThrow()
              .tree();
      Expr value = definitions.trees().expression(tree, this::read, null);
      return ifPresent(
          value.type().equals(attribute.type())
              ? value
              : new Expr.Relabel(value, attribute.type()));
    }

    /// @param nullable whether an outer join may have found no row, which is not a row of NULLs
    public Expr wholeRow(boolean nullable) {
      checkColumn(0);
      return nullable ? ifPresent(row()) : row();
    }

    private Expr row() {
      List<Attribute> live = relation.attributes().stream().filter(one -> !one.dropped()).toList();
      int type = home == catalog ? relation.row().rowType() : 0;
      return new Expr.MakeRow(
          live.stream().map(one -> read(one.number())).toList(),
          live.stream().map(Attribute::name).toList(),
          TypeRef.of(type == 0 ? Oids.RECORD : type));
    }

    private Expr ifPresent(Expr value) {
      Expr marker =
          relation.kind() == RelationKind.VIEW && source instanceof From.Nested view
              ? finishing.presence(view.id(), view.query().types())
              : read(SystemColumns.TABLEOID);
      return BoundValues.unless(new Expr.IsNull(marker, false, false), value);
    }
  }
}

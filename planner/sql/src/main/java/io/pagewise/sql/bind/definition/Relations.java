package io.pagewise.sql.bind.definition;

import io.pagewise.engine.plan.Expr;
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
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Opens tables and views, and checks that they and their columns may be read.
public final class Relations {
  private final Catalog catalog;
  private final Ids ids;
  private final StoredDefinitions definitions;
  private final Place place;
  private final Access access;
  private final Finishing finishing;
  private final Set<Integer> expanding = new HashSet<>();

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
      return new Open(catalog, relation, new From.Table(id, relation.oid(), only, alias, 0));
    }
    Query query = view(relation);
    boolean barrier = relation.row().isOn("security_barrier");
    return new Open(
        catalog, relation, barrier ? new From.Barrier(id, query) : new From.Subquery(id, query));
  }

  private Query view(Relation view) {
    if (!expanding.add(view.oid())) {
      throw new PagewiseException(
          SqlState.INVALID_OBJECT_DEFINITION,
          "infinite recursion detected in rules for relation \"" + view.name() + "\"");
    }
    int reader = access.privileges().readerInside(view.oid(), place.environment().role());
    try {
      return place.within(
          new Scope(null),
          place.environment().readBy(reader),
          () -> definitions.trees().view(view.oid()));
    } finally {
      expanding.remove(view.oid());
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

    private Expr read(int number) {
      if (number == SystemColumns.CTID || number == SystemColumns.TABLEOID) {
        return new ColumnRef(
            source.id(), number, number == SystemColumns.CTID ? TypeRef.TID : TypeRef.OID);
      }
      if (number < 0) {
        throw PagewiseException.unsupported("system column " + SystemColumns.name(number));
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
      List<Attribute> live = relation.attributes().stream().filter(one -> !one.dropped()).toList();
      int type = home == catalog ? relation.row().rowType() : 0;
      var row =
          new Expr.MakeRow(
              live.stream().map(one -> read(one.number())).toList(),
              live.stream().map(Attribute::name).toList(),
              TypeRef.of(type == 0 ? Oids.RECORD : type));
      return nullable ? ifPresent(row) : row;
    }

    private Expr ifPresent(Expr value) {
      Expr marker =
          source instanceof From.Nested view
              ? finishing.presence(view.id(), view.query().types())
              : read(SystemColumns.TABLEOID);
      return BoundValues.unless(new Expr.IsNull(marker, false, false), value);
    }
  }
}

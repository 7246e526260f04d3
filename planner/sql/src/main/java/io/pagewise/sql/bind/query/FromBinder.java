package io.pagewise.sql.bind.query;

import io.pagewise.engine.plan.HeldScan;
import io.pagewise.pages.catalog.Attribute;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.sql.bind.context.Clause;
import io.pagewise.sql.bind.context.Environment;
import io.pagewise.sql.bind.context.Faults;
import io.pagewise.sql.bind.context.Names;
import io.pagewise.sql.bind.context.Notes;
import io.pagewise.sql.bind.context.Place;
import io.pagewise.sql.bind.context.QueryGrammar;
import io.pagewise.sql.bind.context.RangeItem;
import io.pagewise.sql.bind.context.RangeItem.Column;
import io.pagewise.sql.bind.context.Scope;
import io.pagewise.sql.bind.context.Scope.Visible;
import io.pagewise.sql.bind.context.SystemColumns;
import io.pagewise.sql.bind.context.TemporaryRelations;
import io.pagewise.sql.bind.context.WithTable;
import io.pagewise.sql.bind.definition.Relations;
import io.pagewise.sql.query.From;
import io.pagewise.sql.query.Ids;
import io.pagewise.sql.query.Query;
import io.pagewise.sql.syntax.FromItem;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.system.RelationKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// The items of a FROM clause. While one is bound, the scope shows the items that it may read if it
/// is lateral.
public final class FromBinder {
  private final Ids ids;
  private final QueryGrammar queries;
  private final Place place;
  private final Notes notes;
  private final Names names;
  private final Relations relations;
  private final WithBinder withBinder;
  private final DerivedItems derivedItems;
  private final SampleBinder samples;
  private final FunctionScanBinder functionScans;
  private final ChangeScanBinder changeScans;
  private final SystemTimeBinder systemTime;
  private final JoinBinder joins;

  public FromBinder(
      Ids ids,
      QueryGrammar queries,
      Place place,
      Notes notes,
      Names names,
      Relations relations,
      WithBinder withBinder,
      DerivedItems derivedItems,
      SampleBinder samples,
      FunctionScanBinder functionScans,
      ChangeScanBinder changeScans,
      SystemTimeBinder systemTime,
      JoinBinder joins) {
    this.ids = ids;
    this.queries = queries;
    this.place = place;
    this.notes = notes;
    this.names = names;
    this.relations = relations;
    this.withBinder = withBinder;
    this.derivedItems = derivedItems;
    this.samples = samples;
    this.functionScans = functionScans;
    this.changeScans = changeScans;
    this.systemTime = systemTime;
    this.joins = joins;
  }

  public List<From> bind(List<FromItem> items) {
    Scope scope = place.scope();
    var from = new ArrayList<From>();
    for (FromItem item : items) {
      BoundItem bound = bind(item);
      scope.setVisible(BoundItem.combine(scope.visible(), bound.visible()));
      from.add(bound.from());
    }
    return from;
  }

  private BoundItem bind(FromItem item) {
    place.enter();
    BoundItem bound =
        switch (item) {
          case FromItem.Table table -> table(table);
          case FromItem.Subquery subquery -> subquery(subquery);
          case FromItem.Functions functions ->
              changeScans.bind(functions).orElseGet(() -> functionScans.bind(functions));
          case FromItem.Join join -> joins.bind(join, this::bind);
        };
    place.leave();
    return bound;
  }

  private BoundItem table(FromItem.Table table) {
    Scope scope = place.scope();
    String name = table.alias() == null ? table.name().getLast() : table.alias().name();
    WithTable common =
        table.name().size() == 1 && table.asOf() == null
            ? scope.findCommonTable(table.name().getFirst())
            : null;
    if (common != null) {
      if (table.sample() != null) {
        throw SampleBinder.misplaced(table.sample());
      }
      return commonTable(common, name, table);
    }
    Optional<TemporaryRelations.Definition> own = names.temporary(table.name());
    if (own.isPresent()) {
      return temporary(own.get(), name, table);
    }
    SystemTimeBinder.Found past =
        table.asOf() == null ? null : systemTime.bind(table, table.asOf());
    Relation relation =
        past != null ? past.relation() : names.relation(table.name(), table.position());
    Relations.Open open =
        Faults.placed(
            table.position(),
            () ->
                past != null
                    ? relations.openAt(past.catalog(), relation, table.only(), name)
                    : relations.open(relation, table.only(), name));
    var columns = new ArrayList<Column>();
    for (Attribute attribute : relation.attributes()) {
      if (!attribute.dropped()) {
        columns.add(new Column(attribute.name(), () -> open.column(attribute.number())));
      }
    }
    List<Column> named = RangeItem.renamed(columns, table.alias(), "table");
    if (relation.kind() != RelationKind.VIEW) {
      for (String system : SystemColumns.NAMES) {
        if (table.alias() == null || !table.alias().columns().contains(system)) {
          named.add(new Column(system, () -> open.column(SystemColumns.number(system)), false));
        }
      }
    }
    var item = new RangeItem(name, named, scope);
    item.setRelation(relation, table.alias() != null);
    item.setHome(past == null ? null : past.catalog());
    item.setWholeRow(() -> open.wholeRow(item.nullable()));
    if (past == null && relation.kind() != RelationKind.VIEW) {
      item.setAddress(
          () -> List.of(open.read(SystemColumns.TABLEOID), open.read(SystemColumns.CTID)));
    }
    FromItem.Sample sample = table.sample();
    From from =
        sample == null
            ? open.source()
            : scope.seeing(List.of(), () -> samples.bind(sample, relation, open));
    return BoundItem.of(from, notes.register(item, open.source().id()));
  }

  private BoundItem temporary(
      TemporaryRelations.Definition definition, String name, FromItem.Table table) {
    if (table.sample() != null || table.asOf() != null) {
      throw PagewiseException.unsupported("TABLESAMPLE or FOR SYSTEM_TIME on a temporary table")
          .at(table.position());
    }
    int id = ids.nextSource();
    List<String> labels = new ArrayList<>();
    List<TypeRef> types = new ArrayList<>();
    From from =
        switch (definition) {
          case TemporaryRelations.View view -> {
            Environment plain = place.environment().readBy(place.environment().reader());
            Query query = place.within(new Scope(null), plain, () -> queries.bind(view.query()));
            labels.addAll(view.columns());
            types.addAll(query.types());
            yield new From.Subquery(id, query);
          }
          case TemporaryRelations.Table held -> {
            held.columns().forEach(column -> labels.add(column.name()));
            held.columns().forEach(column -> types.add(column.type()));
            labels.add(TemporaryRelations.ROW_NUMBER);
            types.add(TypeRef.INT8);
            yield new From.Held(id, new HeldScan(name, held.rows(), labels, types));
          }
        };
    List<Column> columns = RangeItem.columnsOf(id, labels, types);
    columns.replaceAll(
        one ->
            new Column(one.name(), one.value(), !one.name().equals(TemporaryRelations.ROW_NUMBER)));
    return BoundItem.of(
        from, derivedItems.of(name, RangeItem.renamed(columns, table.alias(), "table"), id, types));
  }

  private BoundItem commonTable(WithTable common, String name, FromItem.Table table) {
    WithTable.Columns columns = withBinder.use(common, table.position());
    int id = ids.nextSource();
    var all = new ArrayList<>(RangeItem.columnsOf(id, columns.names(), columns.types()));
    for (int i = columns.starred(); i < all.size(); i++) {
      all.set(i, new Column(all.get(i).name(), all.get(i).value(), false));
    }
    RangeItem item =
        derivedItems.of(name, RangeItem.renamed(all, table.alias(), "table"), id, columns.types());
    item.setQuery(common.query());
    return BoundItem.of(new From.CommonTableUse(id, common.id()), item);
  }

  private BoundItem subquery(FromItem.Subquery subquery) {
    Scope scope = place.scope();
    Query query =
        scope.seeing(
            subquery.lateral() ? scope.visible() : List.of(),
            () -> place.in(Clause.FROM_SUBQUERY, () -> queries.bind(subquery.query())));
    int id = ids.nextSource();
    List<Column> columns =
        RangeItem.columnsOf(
            id, query.outputs().stream().map(Query.Output::name).toList(), query.types());
    FromItem.Alias alias = subquery.alias();
    RangeItem item =
        derivedItems.of(
            alias == null ? "unnamed_subquery" : alias.name(),
            RangeItem.renamed(columns, alias, "table"),
            id,
            query.types());
    item.setQuery(query);
    return new BoundItem(
        new From.Subquery(id, query), item, List.of(new Visible(item, alias != null, true, false)));
  }
}

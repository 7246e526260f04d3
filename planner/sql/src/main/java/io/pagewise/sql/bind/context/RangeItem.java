package io.pagewise.sql.bind.context;

import io.pagewise.engine.plan.Expr;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.sql.query.ColumnRef;
import io.pagewise.sql.query.Query;
import io.pagewise.sql.syntax.FromItem;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A FROM item, as names find it.
public final class RangeItem {
  /// @param value makes a new expression for each use
  /// @param starred whether `*` includes it
  public record Column(String name, Supplier<Expr> value, boolean starred) {
    public Column(String name, Supplier<Expr> value) {
      this(name, value, true);
    }
  }

  private final String name;
  private final List<Column> columns;
  private final Scope scope;
  private @Nullable Relation relation;
  private @Nullable Catalog home;
  private boolean aliased;
  private int source;
  private @Nullable Query query;
  private @Nullable Supplier<Expr> wholeRow;
  private Supplier<List<Expr>> address = List::of;
  private boolean nullable;
  private List<RangeItem> sides = List.of();

  public RangeItem(String name, List<Column> columns, Scope scope) {
    this.name = name;
    this.columns = columns;
    this.scope = scope;
    scope.items().add(this);
  }

  public String name() {
    return name;
  }

  public List<Column> columns() {
    return columns;
  }

  public Scope scope() {
    return scope;
  }

  /// The table or view that it reads.
  public @Nullable Relation relation() {
    return relation;
  }

  public void setRelation(Relation relation, boolean aliased) {
    this.relation = relation;
    this.aliased = aliased;
  }

  /// The catalog of its relation, if FOR SYSTEM_TIME chose one.
  public Optional<Catalog> home() {
    return Optional.ofNullable(home);
  }

  public void setHome(@Nullable Catalog home) {
    this.home = home;
  }

  /// Whether its relation has an alias, even one that repeats its name. No schema may then qualify
  /// it.
  public boolean aliased() {
    return aliased;
  }

  /// The id of its source, or 0 for a join.
  public int source() {
    return source;
  }

  void setSource(int source) {
    this.source = source;
  }

  /// The query that it reads, whose outputs are its columns.
  public @Nullable Query query() {
    return query;
  }

  public void setQuery(@Nullable Query query) {
    this.query = query;
  }

  /// Its whole-row value, where that is not a record of `columns`.
  public void setWholeRow(Supplier<Expr> wholeRow) {
    this.wholeRow = wholeRow;
  }

  /// Its `tableoid` and `ctid`, if it is a table at the session's own point.
  public List<Expr> address() {
    return address.get();
  }

  public void setAddress(Supplier<List<Expr>> address) {
    this.address = address;
  }

  /// Whether an outer join may put NULLs in its place.
  public boolean nullable() {
    return nullable;
  }

  /// The two items that a join is made of.
  public void setSides(List<RangeItem> sides) {
    this.sides = sides;
  }

  public List<Column> starred() {
    return columns.stream().filter(Column::starred).toList();
  }

  /// The name of a column of its source, for messages.
  public String columnName(int number) {
    int index = number - 1;
    if (relation != null) {
      int stored = relation.attributes().size();
      if (number < 0 || number > stored) {
        return SystemColumns.name(number < 0 ? number : stored - number);
      }
      index =
          (int) relation.attributes().stream().limit(index).filter(one -> !one.dropped()).count();
    }
    return index < columns.size() ? columns.get(index).name() : "*";
  }

  public void makeNullable() {
    nullable = true;
    sides.forEach(RangeItem::makeNullable);
  }

  /// Gives the first columns the names of an alias.
  public static List<Column> renamed(
      List<Column> columns, FromItem.@Nullable Alias alias, String kind) {
    if (alias == null || alias.columns().isEmpty()) {
      return columns;
    }
    long available = columns.stream().filter(Column::starred).count();
    if (alias.columns().size() > available) {
      throw new PagewiseException(
          SqlState.INVALID_COLUMN_REFERENCE,
          "%s \"%s\" has %d columns available but %d columns specified"
              .formatted(kind, alias.name(), available, alias.columns().size()));
    }
    var renamed = new ArrayList<>(columns);
    for (int i = 0; i < alias.columns().size(); i++) {
      renamed.set(i, new Column(alias.columns().get(i), columns.get(i).value()));
    }
    return renamed;
  }

  public static List<Column> columnsOf(int source, List<String> names, List<TypeRef> types) {
    var columns = new ArrayList<Column>();
    for (int i = 0; i < names.size(); i++) {
      int number = i + 1;
      columns.add(
          new Column(names.get(i), () -> new ColumnRef(source, number, types.get(number - 1))));
    }
    return columns;
  }

  /// Its columns as an anonymous row.
  public Expr record() {
    List<Column> starred = starred();
    return new Expr.MakeRow(
        starred.stream().map(column -> column.value().get()).toList(),
        starred.stream().map(Column::name).toList(),
        TypeRef.of(Oids.RECORD));
  }

  public Expr wholeRow() {
    return wholeRow != null ? wholeRow.get() : record();
  }
}

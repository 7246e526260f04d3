package io.pagewise.pages.change;

import static java.util.Objects.requireNonNull;

import io.pagewise.pages.catalog.Attribute;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.ColumnLayout;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.AttributeRow;
import io.pagewise.types.system.ClassRow;
import io.pagewise.types.system.ColumnDefaultRow;
import io.pagewise.types.system.ConstraintRow;
import io.pagewise.types.system.InheritanceRow;
import io.pagewise.types.system.OidRanges;
import io.pagewise.types.system.SystemTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A table as it was defined at one moment. For one thread.
public final class TableVersion {

  private final Catalog catalog;
  private final Relation relation;
  private final ColumnLayout layout;
  private final List<TableName> lineage = new ArrayList<>();
  private @Nullable Object attachment;

  public TableVersion(Catalog catalog, int oid) {
    this.catalog = catalog;
    this.relation = catalog.relation(oid);
    this.layout = ColumnLayout.of(relation.attributes());
    addWithAncestors(oid);
  }

  /// Whether it is a table of the user's that outlives a session, and not the one that a rewrite
  /// fills.
  static boolean isReported(ClassRow row) {
    return row.kind().isTable()
        && OidRanges.isUsers(row.oid())
        && !row.isTemporary()
        && !row.isRewriteTarget();
  }

  /// Null unless there is such a relation, and it [#isReported].
  public static @Nullable TableVersion find(Catalog catalog, int oid) {
    return ClassRow.find(catalog.system(), oid)
        .filter(TableVersion::isReported)
        .map(_ -> new TableVersion(catalog, oid))
        .orElse(null);
  }

  private void addWithAncestors(int oid) {
    TableName name = TableName.of(catalog, oid);
    if (!lineage.contains(name)) {
      lineage.add(name);
      InheritanceRow.ofChild(catalog.system(), oid)
          .forEach(link -> addWithAncestors(link.parent()));
    }
  }

  public Catalog catalog() {
    return catalog;
  }

  public Relation relation() {
    return relation;
  }

  public TableName name() {
    return lineage.getFirst();
  }

  /// Itself, and the tables of which it is a partition or an heir.
  public List<TableName> lineage() {
    return lineage;
  }

  ColumnLayout layout() {
    return layout;
  }

  /// Keeps one thing that its reader derives from it.
  public <T> T cached(Class<T> type, Function<TableVersion, T> make) {
    if (!type.isInstance(attachment)) {
      attachment = make.apply(this);
    }
    return type.cast(requireNonNull(attachment));
  }

  /// The codec of a column. Raises 0A000 for a type that Pagewise does not know.
  public Codec codec(Attribute column) {
    PgType type = catalog.types().get(column.type().oid());
    if (!type.decodable()) {
      throw new PagewiseException(
              SqlState.FEATURE_NOT_SUPPORTED,
              "column \"%s\" of table \"%s\" has type %s, which Pagewise cannot decode"
                  .formatted(column.name(), relation.name(), type.name()))
          .withHint("Compare its other columns at two points, with FOR SYSTEM_TIME AS OF.");
    }
    return type.codec();
  }

  /// Equal for two versions unless ALTER TABLE has changed the table, a column or a constraint.
  List<Object> definition() {
    SystemTables system = catalog.system();
    int oid = relation.oid();
    ClassRow row = relation.row();
    return List.of(
        List.of(
            row.name(),
            row.namespace(),
            row.owner(),
            row.tablespace(),
            row.isPermanent(),
            row.options()),
        List.of(
            row.hasRowSecurity(),
            row.forcesRowSecurity(),
            row.isIdentifiedByPrimaryKey(),
            row.isIdentifiedByChosenIndex()),
        setOf(
            AttributeRow.ofRelation(system, oid),
            column ->
                List.of(
                    column.number(),
                    column.name(),
                    TypeRef.ofColumn(column),
                    column.isDeclaredNotNull(),
                    column.isAlwaysIdentity(),
                    column.isGenerated(),
                    column.options())),
        setOf(
            ColumnDefaultRow.ofRelation(system, oid),
            value -> List.of(value.attribute(), value.tree())),
        setOf(
            ConstraintRow.ofRelation(system, oid),
            constraint ->
                List.of(
                    constraint.name(),
                    constraint.kind(),
                    constraint.isValidated(),
                    constraint.isDeferrable(),
                    constraint.checkTree())),
        setOf(InheritanceRow.ofChild(system, oid), InheritanceRow::parent));
  }

  private static <R> Set<Object> setOf(List<R> rows, Function<R, Object> facts) {
    return rows.stream().map(facts).collect(Collectors.toSet());
  }
}

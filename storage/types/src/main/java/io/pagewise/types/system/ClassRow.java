package io.pagewise.types.system;

import java.util.List;
import java.util.Optional;

/// A row of `pg_class`: a table, index, view or the like.
public final class ClassRow extends CatalogRow {
  private static final String CATALOG = "pg_class";

  public ClassRow(SystemRow row) {
    super(row);
  }

  public static List<ClassRow> all(SystemTables system) {
    return typed(system.all(CATALOG));
  }

  public static Optional<ClassRow> find(SystemTables system, int oid) {
    return first(typed(system.where(CATALOG, "oid", oid)));
  }

  /// A row that another refers to, and which must therefore exist.
  public static ClassRow get(SystemTables system, int oid) {
    return new ClassRow(required(system, CATALOG, "oid", oid));
  }

  public static List<ClassRow> named(SystemTables system, String name) {
    return typed(system.where(CATALOG, "relname", name));
  }

  private static List<ClassRow> typed(List<SystemRow> rows) {
    return wrap(rows, ClassRow::new);
  }

  public int oid() {
    return row.oid("oid");
  }

  public String name() {
    return row.text("relname");
  }

  public int namespace() {
    return row.oid("relnamespace");
  }

  public int owner() {
    return row.oid("relowner");
  }

  public RelationKind kind() {
    return RelationKind.of(row.letter("relkind"));
  }

  /// The composite type of its rows, or 0.
  public int rowType() {
    return row.oid("reltype");
  }

  public int accessMethod() {
    return row.oid("relam");
  }

  /// 0 if it has no files, or a relation map says which they are.
  public int fileNumber() {
    return row.oid("relfilenode");
  }

  /// 0 for that of the database.
  public int tablespace() {
    return row.oid("reltablespace");
  }

  /// 0 if it has none.
  public int toastTable() {
    return row.oid("reltoastrelid");
  }

  /// With dropped columns, and without system columns.
  public int attributeCount() {
    return row.integer("relnatts");
  }

  /// -1 before the first VACUUM or ANALYZE.
  public float estimatedRows() {
    return row.real("reltuples");
  }

  public int estimatedPages() {
    return row.integer("relpages");
  }

  public int allVisiblePages() {
    return row.integer("relallvisible");
  }

  /// Whether all databases of the cluster share it.
  public boolean isShared() {
    return row.bool("relisshared");
  }

  /// False for a materialized view that awaits its first refresh.
  public boolean isPopulated() {
    return row.bool("relispopulated");
  }

  /// Whether it is the table that a rewrite of another fills.
  public boolean isRewriteTarget() {
    return row.oid("relrewrite") != 0;
  }

  public boolean isPartition() {
    return row.bool("relispartition");
  }

  /// Stays true for a while after the last heir or partition is gone.
  public boolean mayHaveChildren() {
    return row.bool("relhassubclass");
  }

  public boolean hasRowSecurity() {
    return row.bool("relrowsecurity");
  }

  /// Whether its policies bind its owner too.
  public boolean forcesRowSecurity() {
    return row.bool("relforcerowsecurity");
  }

  /// Each as `name=value`.
  public List<String> options() {
    return row.texts("reloptions");
  }

  public Optional<String> partitionBoundTree() {
    return optionalText("relpartbound");
  }

  public boolean isTemporary() {
    return row.letter("relpersistence") == 't';
  }

  /// Whether it is neither temporary nor unlogged.
  public boolean isPermanent() {
    return row.letter("relpersistence") == 'p';
  }

  /// Whether its replica identity is the default one, the primary key.
  public boolean isIdentifiedByPrimaryKey() {
    return row.letter("relreplident") == 'd';
  }

  /// Whether its replica identity is an index that was named for it.
  public boolean isIdentifiedByChosenIndex() {
    return row.letter("relreplident") == 'i';
  }

  /// Whether a boolean option, such as `security_barrier`, is on.
  public boolean isOn(String option) {
    return options().stream().anyMatch(stored -> stored.matches("(?i)" + option + "=([ty1].*|on)"));
  }
}

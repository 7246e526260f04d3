package io.pagewise.pages.catalog;

import io.pagewise.pages.btree.BTreeFile;
import io.pagewise.pages.btree.BTreeLookup;
import io.pagewise.pages.control.ServerVersion;
import io.pagewise.pages.heap.HeapFile;
import io.pagewise.pages.heap.ToastTable;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.AttributeRow;
import io.pagewise.types.system.ClassRow;
import io.pagewise.types.system.DatabaseRow;
import io.pagewise.types.system.IndexRow;
import io.pagewise.types.system.SystemRow;
import io.pagewise.types.system.SystemTables;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/// Reads a database's catalogs, starting from the built-in layouts of `pg_class` and
/// `pg_attribute`.
final class StoredSystemTables implements SystemTables {
  private static final int PG_CATALOG = 11;
  private static final int PG_CLASS = 1259;
  private static final int PG_ATTRIBUTE = 1249;
  private static final int LARGE_OBJECT_INDEX = 2683;
  private static final int TOAST_POINTER_INDEX_COLUMNS = 2;

  private final RelationFiles files;
  private final Database database;
  private final Charset charset;
  private final ConcurrentMap<String, SystemTable> tables = new ConcurrentHashMap<>();
  private final ConcurrentMap<Integer, HeapFile> heaps = new ConcurrentHashMap<>();

  StoredSystemTables(RelationFiles files, Database database) {
    this.files = files;
    this.database = database;
    this.charset = database.charset().orElse(StandardCharsets.ISO_8859_1);
  }

  @Override
  public int majorVersion() {
    return files.version().major();
  }

  @Override
  public DatabaseRow database() {
    return DatabaseRow.find(this, database.oid()).orElseThrow();
  }

  @Override
  public Charset charset() {
    return charset;
  }

  @Override
  public List<SystemRow> all(String catalog) {
    return table(catalog).all();
  }

  @Override
  public List<SystemRow> where(String catalog, String column, int value) {
    return table(catalog).where(column, value);
  }

  @Override
  public List<SystemRow> where(String catalog, String column, String value) {
    return table(catalog).where(column, value);
  }

  ClassRow classRow(int oid) {
    return ClassRow.find(this, oid)
        .orElseThrow(
            () ->
                new PagewiseException(
                    SqlState.UNDEFINED_TABLE,
                    "relation with OID " + Integer.toUnsignedString(oid) + " does not exist"));
  }

  Optional<ClassRow> findClassRow(int namespace, String name) {
    for (ClassRow row : ClassRow.named(this, name)) {
      if (row.namespace() == namespace) {
        return Optional.of(row);
      }
    }
    return Optional.empty();
  }

  /// @param unvalidated the numbers of the columns whose `NOT NULL` cannot be trusted
  List<Attribute> attributes(ClassRow relation, Set<Integer> unvalidated) {
    @Nullable Attribute[] attributes = new Attribute[Math.max(relation.attributeCount(), 0)];
    for (AttributeRow row : AttributeRow.ofRelation(this, relation.oid())) {
      int number = row.number();
      int length = row.length();
      if (number >= 1 && number <= attributes.length && length != 0 && length >= -2) {
        attributes[number - 1] =
            Attribute.of(row, row.isDeclaredNotNull() && !unvalidated.contains(number));
      }
    }
    List<Attribute> complete = new ArrayList<>(attributes.length);
    for (Attribute attribute : attributes) {
      if (attribute == null) {
        throw new PagewiseException(
                SqlState.DATA_CORRUPTED,
                "pg_attribute lacks column "
                    + (complete.size() + 1)
                    + " of "
                    + RelationFiles.owner(relation))
            .withHint("Run \"pagewise check\" to list all damage.");
      }
      complete.add(attribute);
    }
    return List.copyOf(complete);
  }

  HeapFile heap(ClassRow relation) {
    return Reentrant.get(
        heaps, relation.oid(), _ -> files.heap(relation, () -> toast(relation.toastTable())));
  }

  /// `REINDEX CONCURRENTLY` can leave invalid indexes beside the valid one.
  private Optional<ToastTable> toast(int oid) {
    for (IndexRow index : IndexRow.ofTable(this, oid)) {
      if (index.isValid() && index.columnCount() == TOAST_POINTER_INDEX_COLUMNS) {
        return Optional.of(new ToastTable(heap(classRow(oid)), btree(index.oid())));
      }
    }
    return Optional.empty();
  }

  SystemTable table(String name) {
    SystemTable table = tables.get(name);
    return table != null ? table : Reentrant.get(tables, name, this::open);
  }

  LargeObject largeObject(int oid) {
    return new LargeObject(
        table("pg_largeobject"), new BTreeLookup(btree(LARGE_OBJECT_INDEX)), oid);
  }

  /// Any table, read like a catalog.
  SystemTable table(ClassRow relation) {
    return Reentrant.get(
        tables,
        relation.namespace() + "." + relation.name(),
        name -> open(name, ColumnLayout.of(attributes(relation, Set.of())), heap(relation)));
  }

  private SystemTable open(String name) {
    ServerVersion version = files.version();
    return switch (name) {
      case "pg_class" ->
          open(
              name,
              ColumnLayout.builtIn(version.classLayout(), version),
              files.mappedHeap(PG_CLASS, name));
      case "pg_attribute" ->
          open(
              name,
              ColumnLayout.builtIn(version.attributeLayout(), version),
              files.mappedHeap(PG_ATTRIBUTE, name));
      default -> {
        ClassRow relation =
            findClassRow(PG_CATALOG, name)
                .orElseThrow(
                    () ->
                        new PagewiseException(
                            SqlState.DATA_CORRUPTED,
                            "pg_class does not list system catalog \"" + name + "\""));
        yield open(name, ColumnLayout.of(attributes(relation, Set.of())), heap(relation));
      }
    };
  }

  private SystemTable open(String name, ColumnLayout layout, HeapFile heap) {
    return new SystemTable(
        name,
        layout,
        heap,
        charset,
        column -> Optional.of(indexOn(name, column)).filter(oid -> oid != 0).map(this::btree));
  }

  private BTreeFile btree(int oid) {
    Optional<RelationFile> mapped = files.mapped(oid);
    if (mapped.isPresent()) {
      return files.btree(mapped.get(), "index " + oid);
    }
    ClassRow index = classRow(oid);
    return files.btree(files.locate(index), RelationFiles.owner(index));
  }

  /// The index that a column leads, in catalogs that can be large, or 0. These OIDs are the same in
  /// every version.
  private static int indexOn(String catalog, String column) {
    return switch (catalog + "." + column) {
      case "pg_class.oid" -> 2662;
      case "pg_class.relname" -> 2663;
      case "pg_attribute.attrelid" -> 2659;
      case "pg_index.indrelid" -> 2678;
      case "pg_index.indexrelid" -> 2679;
      case "pg_type.oid" -> 2703;
      case "pg_type.typname" -> 2704;
      case "pg_proc.oid" -> 2690;
      case "pg_proc.proname" -> 2691;
      case "pg_operator.oid" -> 2688;
      case "pg_operator.oprname" -> 2689;
      case "pg_statistic.starelid" -> 2696;
      case "pg_inherits.inhrelid" -> 2680;
      case "pg_inherits.inhparent" -> 2187;
      case "pg_constraint.oid" -> 2667;
      case "pg_constraint.conrelid" -> 2665;
      case "pg_constraint.contypid" -> 2666;
      case "pg_rewrite.oid" -> 2692;
      case "pg_rewrite.ev_class" -> 2693;
      case "pg_attrdef.adrelid" -> 2656;
      case "pg_amop.amopfamily" -> 2653;
      case "pg_amop.amopopr" -> 2654;
      case "pg_collation.oid" -> 3085;
      case "pg_collation.collname" -> 3164;
      case "pg_description.objoid" -> 2675;
      case "pg_largeobject_metadata.oid" -> 2996;
      case "pg_enum.oid" -> 3502;
      case "pg_enum.enumtypid" -> 3503;
      default -> 0;
    };
  }
}

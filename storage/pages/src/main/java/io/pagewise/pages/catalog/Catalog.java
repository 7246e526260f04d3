package io.pagewise.pages.catalog;

import io.pagewise.pages.heap.HeapFile;
import io.pagewise.pages.heap.TransactionLog;
import io.pagewise.pages.page.Fork;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.page.PageSource;
import io.pagewise.pages.page.PagedFile;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.AccessMethodRow;
import io.pagewise.types.system.ClassRow;
import io.pagewise.types.system.ConstraintKind;
import io.pagewise.types.system.ConstraintRow;
import io.pagewise.types.system.InheritanceRow;
import io.pagewise.types.system.OidRanges;
import io.pagewise.types.system.RelationKind;
import io.pagewise.types.system.SystemRow;
import io.pagewise.types.system.SystemTables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// One database in one snapshot: its relations, types and files. Everything loads on demand and is
/// kept. Safe for use by many threads.
public final class Catalog {
  private static final int BTREE = 403;
  private static final int HEAP = 2;

  private final SnapshotLink snapshot;
  private final Database database;
  private final PageSource source;
  private final RelationFiles files;
  private final StoredSystemTables system;
  private final boolean approximateCollations;
  private final ConcurrentMap<Integer, Relation> relations = new ConcurrentHashMap<>();
  private final ConcurrentMap<Integer, List<Integer>> children = new ConcurrentHashMap<>();
  private final ConcurrentMap<Integer, HeapFile> heaps = new ConcurrentHashMap<>();
  private final ConcurrentMap<Integer, PagedFile> indexes = new ConcurrentHashMap<>();
  private final ConcurrentMap<Class<?>, Object> attachments = new ConcurrentHashMap<>();
  private volatile @Nullable Types types;

  public Catalog(
      SnapshotLink snapshot,
      PageSource source,
      TransactionLog log,
      Database database,
      boolean approximateCollations) {
    this.snapshot = snapshot;
    this.database = database;
    this.source = source;
    this.files = new RelationFiles(source, log, database.tablespace(), database.oid());
    this.system = new StoredSystemTables(files, database);
    this.approximateCollations = approximateCollations;
  }

  /// See [SnapshotLink#historyId].
  public long historyId() {
    return snapshot.historyId();
  }

  /// See [SnapshotLink#position].
  public long position() {
    return snapshot.position();
  }

  /// This database in the snapshot at a position, which lives for as long as the result is held.
  public Catalog at(long position) {
    return position == position() ? this : snapshot.catalogAt(position, database);
  }

  public Database database() {
    return database;
  }

  /// Reads a version of a row of `pg_class`, which need not be visible.
  public ClassRow classRow(byte[] tuple) {
    return new ClassRow(new StoredRow(system.table("pg_class"), 0, tuple));
  }

  /// Where the files are that such a row names.
  public RelationFile location(ClassRow relation) {
    return files.locate(relation);
  }

  public SystemTables system() {
    return system;
  }

  public Types types() {
    Types present = types;
    return present != null ? present : loadTypes();
  }

  private synchronized Types loadTypes() {
    Types loaded = types;
    if (loaded == null) {
      loaded = new Types(system, approximateCollations);
      types = loaded;
    }
    return loaded;
  }

  /// The one instance of a class that belongs to this database, such as another module's cache.
  /// `create` may itself call this, and may run twice if threads race.
  public <T> T cached(Class<T> key, Function<Catalog, T> create) {
    return key.cast(Reentrant.get(attachments, key, _ -> create.apply(this)));
  }

  /// Raises 42P01 if there is no such relation.
  public Relation relation(int oid) {
    Relation relation = relations.get(oid);
    return relation != null ? relation : Reentrant.get(relations, oid, this::load);
  }

  public Optional<Relation> findRelation(int namespace, String name) {
    return system.findClassRow(namespace, name).map(row -> relation(row.oid()));
  }

  /// The rows with a value in a small table that an extension consults, which is then kept whole.
  public List<SystemRow> extensionRows(String extension, String table, String column, int value) {
    return system.where("pg_extension", "extname", extension).stream()
        .flatMap(row -> system.findClassRow(row.oid("extnamespace"), table).stream())
        .flatMap(row -> system.table(row).where(column, value).stream())
        .toList();
  }

  /// Empty, if there is none of that OID.
  public LargeObject largeObject(int oid) {
    return system.largeObject(oid);
  }

  /// The rows of `pg_class`, leaving out blocks that are damaged.
  public List<ClassRow> readableRelations(Consumer<PagewiseException> onDamage) {
    return system.table("pg_class").scan(onDamage).stream().map(ClassRow::new).toList();
  }

  /// The direct partitions or inheritance children that a query reads, in the order of their OIDs.
  public List<Integer> children(int oid) {
    return Reentrant.get(children, oid, this::loadChildren);
  }

  /// The rows of a table, materialized view, TOAST table or sequence.
  public HeapFile heap(int oid) {
    HeapFile heap = heaps.get(oid);
    return heap != null ? heap : Reentrant.get(heaps, oid, this::openHeap);
  }

  /// The pages of any relation that has some: a [BTreeFile] for a B-tree, a [HeapFile] for a table.
  public PagedFile file(int oid) {
    PagedFile index = indexes.get(oid);
    if (index != null) {
      return index;
    }
    ClassRow row = system.classRow(oid);
    if (row.kind() != RelationKind.INDEX) {
      return heap(oid);
    }
    String owner = RelationFiles.owner(row);
    return Reentrant.get(
        indexes,
        oid,
        _ ->
            row.accessMethod() == BTREE
                ? files.btree(files.locate(row), owner)
                : new PagedFile(files.main(files.locate(row), owner), owner));
  }

  /// Any fork that exists, with only its page headers and checksums verified.
  public Optional<PagedFile> fork(int oid, Fork fork) {
    ClassRow row = system.classRow(oid);
    return !row.kind().hasStorage() || row.isTemporary() ? Optional.empty() : files.fork(row, fork);
  }

  /// The size of a fork, or 0 if it does not exist.
  public long sizeInBytes(int oid, Fork fork) {
    PagedFile open =
        fork != Fork.MAIN ? null : heaps.containsKey(oid) ? heaps.get(oid) : indexes.get(oid);
    return (open != null
            ? open.blockCount()
            : fork(oid, fork).map(PagedFile::blockCount).orElse(0L))
        * Page.SIZE;
  }

  /// Where the files of a relation with storage are.
  public RelationFile location(int oid) {
    return files.locate(system.classRow(oid));
  }

  /// The first file of a relation with storage, within the data directory.
  public String path(int oid) {
    return location(oid).path(Fork.MAIN, source.version());
  }

  /// See [PageSource#lastChange].
  public long lastChange(RelationFile file, long firstBlock, long endBlock) {
    return source.lastChange(file, firstBlock, endBlock);
  }

  /// See [PageSource#folderSize].
  public long folderSize(int tablespace, int database) {
    return source.folderSize(tablespace, database);
  }

  /// See [PageSource#tablespaceLocation].
  public String tablespaceLocation(int tablespace) {
    return source.tablespaceLocation(tablespace);
  }

  private Relation load(int oid) {
    ClassRow row = system.classRow(oid);
    return new Relation(
        oid,
        row.name(),
        row.namespace(),
        row.kind(),
        row.owner(),
        row.estimatedRows(),
        row.estimatedPages(),
        row.allVisiblePages(),
        system.attributes(row, unvalidatedNotNulls(oid)),
        row);
  }

  private Set<Integer> unvalidatedNotNulls(int oid) {
    Set<Integer> columns = new HashSet<>();
    if (files.version().hasUnvalidatedNotNull() && OidRanges.isUsers(oid)) {
      for (ConstraintRow constraint : ConstraintRow.ofRelation(system, oid)) {
        if (constraint.kind() == ConstraintKind.NOT_NULL && !constraint.isValidated()) {
          Arrays.stream(constraint.attributes()).forEach(columns::add);
        }
      }
    }
    return columns;
  }

  private List<Integer> loadChildren(int oid) {
    boolean partitioned = system.classRow(oid).kind() == RelationKind.PARTITIONED_TABLE;
    List<Integer> found = new ArrayList<>();
    for (InheritanceRow link : InheritanceRow.ofParent(system, oid)) {
      int child = link.child();
      if (!link.isDetachPending() && (partitioned || !system.classRow(child).isTemporary())) {
        found.add(child);
      }
    }
    found.sort(Integer::compareUnsigned);
    return List.copyOf(found);
  }

  private HeapFile openHeap(int oid) {
    ClassRow row = system.classRow(oid);
    String name = row.name();
    RelationKind kind = row.kind();
    if (kind == RelationKind.FOREIGN_TABLE) {
      throw PagewiseException.unsupported("reading foreign table \"" + name + "\"")
          .withHint("Its rows are kept outside the data directory.");
    }
    if (!kind.hasHeap()) {
      throw new PagewiseException(
          SqlState.WRONG_OBJECT_TYPE, "\"" + name + "\" is not a table with rows of its own");
    }
    if (row.isTemporary()) {
      throw new PagewiseException(
          SqlState.FEATURE_NOT_SUPPORTED, "cannot access temporary tables of other sessions");
    }
    if (!row.isPopulated()) {
      throw new PagewiseException(
              SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
              "materialized view \"" + name + "\" has not been populated")
          .withHint("Use the REFRESH MATERIALIZED VIEW command.");
    }
    if (kind != RelationKind.SEQUENCE && row.accessMethod() != HEAP) {
      requireHeapFormat(name, row.accessMethod());
    }
    return system.heap(row);
  }

  /// A method of another name that uses the heap's handler stores the same pages.
  private void requireHeapFormat(String table, int method) {
    Optional<AccessMethodRow> row = AccessMethodRow.find(system, method);
    Optional<Integer> heapHandler =
        AccessMethodRow.find(system, HEAP).map(AccessMethodRow::handler);
    if (!row.map(AccessMethodRow::handler).equals(heapHandler)) {
      String name = row.map(AccessMethodRow::name).orElse(Integer.toUnsignedString(method));
      throw PagewiseException.unsupported(
              "table access method \"" + name + "\" of \"" + table + "\"")
          .withHint("Only tables stored with the heap method can be read.");
    }
  }
}

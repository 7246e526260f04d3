package io.pagewise.server.session;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ClassRow;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.system.ObjectRow;
import io.pagewise.types.system.OidRanges;
import io.pagewise.types.system.RelationKind;
import io.pagewise.types.system.SystemRow;
import io.pagewise.types.system.SystemTables;
import io.pagewise.types.value.ArrayValue;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The functions behind the views of extensions and publications.
public final class InstalledObjects {
  private static final int PG_EXTENSION = 3079;

  private InstalledObjects() {}

  /// The files of other extensions lie outside the data directory.
  @Builtin({"pg_available_extensions", "pg_available_extension_versions"})
  public static Iterator<@Nullable Object> extensions(CallContext call) {
    SystemTables system = call.catalog().system();
    return OutputRows.of(
        call, system.all("pg_extension").stream().map(row -> extension(system, row)));
  }

  private static Map<String, Object> extension(SystemTables system, SystemRow extension) {
    var row = new HashMap<String, Object>();
    row.put("name", extension.text("extname"));
    row.put("default_version", extension.text("extversion"));
    row.put("version", extension.text("extversion"));
    row.put("relocatable", extension.bool("extrelocatable"));
    system.where("pg_description", "objoid", extension.oid("oid")).stream()
        .filter(comment -> comment.oid("classoid") == PG_EXTENSION)
        .forEach(comment -> row.put("comment", comment.text("description")));
    return row;
  }

  /// @param names one name, or from version 16 on an array of them
  @Builtin("pg_get_publication_tables")
  public static Iterator<@Nullable Object> publishedTables(CallContext call, Object names) {
    if (names instanceof ArrayValue array && array.size() != 1) {
      throw PagewiseException.unsupported("the tables of several publications at once");
    }
    Object name = names instanceof ArrayValue array ? array.elements()[0] : names;
    Catalog catalog = call.catalog();
    SystemRow publication =
        catalog.system().where("pg_publication", "pubname", String.valueOf(name)).stream()
            .findAny()
            .orElseThrow(
                () ->
                    new PagewiseException(
                        SqlState.UNDEFINED_OBJECT, "publication \"" + name + "\" does not exist"));
    return OutputRows.of(
        call,
        tablesOf(catalog, publication).stream()
            .map(table -> published(catalog, publication, table)));
  }

  /// Either the topmost of the partitioned tables that are named, or their leaves.
  private static Set<Integer> tablesOf(Catalog catalog, SystemRow publication) {
    SystemTables system = catalog.system();
    int oid = publication.oid("oid");
    var named = new LinkedHashSet<Integer>();
    system
        .where("pg_publication_rel", "prpubid", oid)
        .forEach(row -> named.add(row.oid("prrelid")));
    List<Integer> schemas =
        system.majorVersion() < 15
            ? List.of()
            : system.where("pg_publication_namespace", "pnpubid", oid).stream()
                .map(row -> row.oid("pnnspid"))
                .toList();
    for (ObjectRow object : ObjectKind.RELATION.all(system)) {
      ClassRow row = ClassRow.get(system, object.oid());
      if ((publication.bool("puballtables") || schemas.contains(row.namespace()))
          && row.kind().isTable()
          && row.isPermanent()
          && OidRanges.isUsers(row.oid())) {
        named.add(row.oid());
      }
    }
    Set<Integer> below =
        named.stream()
            .flatMap(table -> partitions(catalog, table))
            .collect(Collectors.toCollection(LinkedHashSet::new));
    if (publication.bool("pubviaroot")) {
      named.removeAll(below);
    } else {
      named.addAll(below);
      named.removeIf(table -> isPartitioned(catalog, table));
    }
    return named;
  }

  private static boolean isPartitioned(Catalog catalog, int table) {
    return catalog.relation(table).kind() == RelationKind.PARTITIONED_TABLE;
  }

  private static Stream<Integer> partitions(Catalog catalog, int table) {
    return !isPartitioned(catalog, table)
        ? Stream.empty()
        : catalog.children(table).stream()
            .flatMap(child -> Stream.concat(Stream.of(child), partitions(catalog, child)));
  }

  private static Map<String, Object> published(Catalog catalog, SystemRow publication, int table) {
    var row = new HashMap<String, Object>();
    row.put("pubid", Integer.toUnsignedLong(publication.oid("oid")));
    row.put("relid", Integer.toUnsignedLong(table));
    boolean generated = publication.has("pubgencols") && publication.letter("pubgencols") == 's';
    LongStream columns =
        catalog.system().where("pg_attribute", "attrelid", table).stream()
            .filter(column -> !column.bool("attisdropped"))
            .filter(
                column ->
                    column.letter("attgenerated") == 0
                        || (generated && column.letter("attgenerated") == 's'))
            .mapToLong(column -> column.integer("attnum"))
            .filter(number -> number > 0);
    for (SystemRow link : catalog.system().where("pg_publication_rel", "prrelid", table)) {
      if (link.oid("prpubid") == publication.oid("oid") && link.has("prqual")) {
        if (!link.isNull("prqual")) {
          row.put("qual", link.text("prqual"));
        }
        if (!link.isNull("prattrs")) {
          columns = IntStream.of(link.integers("prattrs")).asLongStream();
        }
      }
    }
    String vector = columns.sorted().mapToObj(Long::toString).collect(Collectors.joining(" "));
    row.put(
        "attrs",
        catalog.types().codec(Oids.INT2VECTOR).fromText(vector, -1, TypeSettings.defaults()));
    return row;
  }
}

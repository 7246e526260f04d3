package io.pagewise.sql.catalog;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.StoredSizes;
import io.pagewise.pages.page.Fork;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.sql.access.Privilege;
import io.pagewise.sql.access.Privileges;
import io.pagewise.sql.access.Securable;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ClassRow;
import io.pagewise.types.system.IndexRow;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.system.ObjectRow;
import io.pagewise.types.system.SystemTables;
import io.pagewise.types.value.Numeric;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The sizes of relations, databases and tablespaces, and sizes as text.
public final class SizeFunctions {
  private static final int READ_ALL_STATS = 3375;
  private static final List<String> FORKS = List.of("main", "fsm", "vm", "init");
  private static final List<String> UNITS = List.of("bytes", "kB", "MB", "GB", "TB", "PB");
  private static final BigDecimal KILO = BigDecimal.valueOf(1024);
  private static final Pattern SIZE =
      Pattern.compile(
          "\\s*([+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d{1,4})?)\\s*([a-zA-Z]*)\\s*");

  private SizeFunctions() {}

  @Builtin("pg_relation_size")
  public static @Nullable Long forkSize(CallContext context, long relation, String fork) {
    if (!FORKS.contains(fork)) {
      throw new PagewiseException(SqlState.INVALID_PARAMETER_VALUE, "invalid fork name")
          .withHint("Valid fork names are \"main\", \"fsm\", \"vm\", and \"init\".");
    }
    return measure(
        context,
        relation,
        (catalog, oid) -> catalog.sizeInBytes(oid, Fork.values()[FORKS.indexOf(fork)]));
  }

  @Builtin("pg_table_size")
  public static @Nullable Long tableSize(CallContext context, long relation) {
    return measure(context, relation, SizeFunctions::table);
  }

  @Builtin("pg_indexes_size")
  public static @Nullable Long indexesSize(CallContext context, long relation) {
    return measure(context, relation, SizeFunctions::indexes);
  }

  @Builtin("pg_total_relation_size")
  public static @Nullable Long totalSize(CallContext context, long relation) {
    return measure(
        context, relation, (catalog, oid) -> table(catalog, oid) + indexes(catalog, oid));
  }

  @Builtin({"pg_database_size_oid", "pg_database_size_name"})
  public static long databaseSize(CallContext context, Object nameOrOid) {
    int database = measurable(context, Securable.DATABASE, nameOrOid, Privilege.CONNECT);
    return ObjectKind.TABLESPACE.all(context.catalog().system()).stream()
        .mapToInt(ObjectRow::oid)
        .filter(tablespace -> tablespace != RelationFile.GLOBAL_TABLESPACE)
        .mapToLong(tablespace -> context.catalog().folderSize(tablespace, database))
        .sum();
  }

  @Builtin({"pg_tablespace_size_oid", "pg_tablespace_size_name"})
  public static long tablespaceSize(CallContext context, Object nameOrOid) {
    return context
        .catalog()
        .folderSize(measurable(context, Securable.TABLESPACE, nameOrOid, Privilege.CREATE), 0);
  }

  /// The OID of a database or tablespace whose size the session may know.
  private static int measurable(
      CallContext context, Securable kind, Object nameOrOid, Privilege needed) {
    SystemTables system = context.catalog().system();
    String noun = kind.name().toLowerCase(Locale.ROOT);
    ObjectRow row =
        nameOrOid instanceof Number number
            ? kind.catalog()
                .find(system, number.intValue())
                .orElseThrow(
                    () ->
                        new PagewiseException(
                            SqlState.UNDEFINED_OBJECT,
                            noun + " with OID " + number + " does not exist"))
            : NamedObjects.named(context, kind, (String) nameOrOid);
    int oid = row.oid();
    int role = NamedObjects.currentRole(context);
    var privileges = new Privileges(system);
    boolean own = kind == Securable.TABLESPACE && oid == system.database().tablespace();
    if (!own
        && !privileges.has(role, kind, oid, needed)
        && !privileges.roles().inherits(role, READ_ALL_STATS)) {
      throw Privileges.denied(noun, row.name());
    }
    return oid;
  }

  @Builtin("pg_size_pretty")
  public static String pretty(long bytes) {
    return pretty(BigDecimal.valueOf(bytes));
  }

  @Builtin("pg_size_pretty_numeric")
  public static String prettyNumeric(CallContext context, Numeric bytes) {
    return bytes.isFinite()
        ? pretty(bytes.toBigDecimal())
        : context.codec(Oids.NUMERIC).toText(bytes, context.settings()) + " " + UNITS.getLast();
  }

  /// Takes the first unit in which the rounded size is below 10,240.
  private static String pretty(BigDecimal bytes) {
    BigDecimal size = bytes;
    int unit = 0;
    while (unit < UNITS.size() - 1 && size.abs().compareTo(KILO.multiply(BigDecimal.TEN)) >= 0) {
      size = bytes.divide(KILO.pow(++unit), 0, RoundingMode.HALF_UP);
    }
    return size.toPlainString() + " " + UNITS.get(unit);
  }

  @Builtin("pg_size_bytes")
  public static long parse(String text) {
    Matcher size = SIZE.matcher(text);
    int unit = size.matches() ? unit(size.group(2)) : -1;
    if (unit < 0) {
      throw new PagewiseException(
          SqlState.INVALID_PARAMETER_VALUE, "invalid size: \"" + text + "\"");
    }
    BigInteger bytes =
        new BigDecimal(size.group(1))
            .multiply(KILO.pow(unit))
            .setScale(0, RoundingMode.HALF_UP)
            .toBigInteger();
    if (bytes.bitLength() >= Long.SIZE) {
      throw new PagewiseException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "bigint out of range");
    }
    return bytes.longValue();
  }

  private static int unit(String name) {
    return name.isEmpty() || name.equalsIgnoreCase("B")
        ? 0
        : IntStream.range(0, UNITS.size())
            .filter(unit -> UNITS.get(unit).equalsIgnoreCase(name))
            .findFirst()
            .orElse(-1);
  }

  private static @Nullable Long measure(
      CallContext context, long relation, BiFunction<Catalog, Integer, Long> size) {
    return ClassRow.find(context.catalog().system(), (int) relation)
        .map(_ -> size.apply(context.catalog(), (int) relation))
        .orElse(null);
  }

  private static long table(Catalog catalog, int oid) {
    int toast = catalog.relation(oid).row().toastTable();
    return allForks(catalog, oid)
        + (toast == 0 ? 0 : allForks(catalog, toast) + indexes(catalog, toast));
  }

  private static long indexes(Catalog catalog, int oid) {
    return IndexRow.ofTable(catalog.system(), oid).stream()
        .filter(IndexRow::isLive)
        .mapToLong(index -> allForks(catalog, index.oid()))
        .sum();
  }

  private static long allForks(Catalog catalog, int oid) {
    return Stream.of(Fork.values()).mapToLong(fork -> catalog.sizeInBytes(oid, fork)).sum();
  }

  @Builtin("sql_pg_column_size")
  public static @Nullable Long columnSize(CallContext context, long heap, long tid, String column) {
    OptionalInt size = new StoredSizes(context.catalog(), (int) heap, tid).size(column);
    return size.isPresent() ? (Long) (long) size.getAsInt() : null;
  }

  @Builtin("sql_pg_column_compression")
  public static @Nullable String compression(
      CallContext context, long heap, long tid, String column) {
    return new StoredSizes(context.catalog(), (int) heap, tid).compression(column).orElse(null);
  }

  @Builtin("sql_row_size")
  public static int rowSize(CallContext context, long heap, long tid, long table) {
    return new StoredSizes(context.catalog(), (int) heap, tid)
        .rowSize(context.catalog().relation((int) table));
  }
}

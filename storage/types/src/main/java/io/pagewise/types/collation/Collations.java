package io.pagewise.types.collation;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.CollationProvider;
import io.pagewise.types.system.CollationRow;
import io.pagewise.types.system.DatabaseRow;
import io.pagewise.types.system.SystemTables;
import io.pagewise.types.value.TextEncoding;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// The collations of one database. Safe for use by many threads.
public final class Collations {
  private static final int DEFAULT = 100;
  private static final int C = 950;

  private final SystemTables system;
  private final TextEncoding encoding;
  private final boolean approximate;
  private final Collation databaseDefault;
  private final Collation characterTypes;
  private final Collation c;
  private final Map<Integer, Collation> others = new ConcurrentHashMap<>();

  /// @param approximate whether ICU stands in for a locale that the host lacks
  public Collations(SystemTables system, TextEncoding encoding, boolean approximate) {
    this.system = system;
    this.encoding = encoding;
    this.approximate = approximate;
    databaseDefault =
        new Collation(CollationDefinition.ofDatabase(system.database()), encoding, approximate);
    characterTypes =
        new Collation(
            new CollationDefinition(
                "the database",
                CollationProvider.LIBC,
                "C",
                system.database().lcCtype(),
                "",
                true,
                ""),
            encoding,
            true);
    c =
        new Collation(
            new CollationDefinition(
                "collation \"C\"", CollationProvider.LIBC, "C", "C", "", true, ""),
            encoding,
            false);
  }

  /// Raises 42P22 for 0, which stands for a collation that the query left open.
  public Collation get(int oid) {
    return switch (oid) {
      case DEFAULT -> databaseDefault;
      case C -> c;
      case 0 ->
          throw new PagewiseException(
                  SqlState.INDETERMINATE_COLLATION,
                  "could not determine which collation to use for string comparison")
              .withHint("Use the COLLATE clause to set the collation explicitly.");
      default -> others.computeIfAbsent(oid, this::load);
    };
  }

  /// The C library's rules for the database's `LC_CTYPE`, by which text search and extensions tell
  /// letters from other characters under any provider.
  public Collation characterTypes() {
    return characterTypes;
  }

  /// One with the same equality, whose order is that of bytes if it can be. 0 stays 0.
  public int forGrouping(int oid) {
    return oid != 0 && get(oid).deterministic() ? C : oid;
  }

  /// The default collation of any database of the cluster.
  public Collation ofDatabase(int oid) {
    DatabaseRow row =
        DatabaseRow.find(system, oid)
            .orElseThrow(
                () ->
                    new PagewiseException(
                        SqlState.UNDEFINED_OBJECT,
                        "database with OID %s does not exist"
                            .formatted(Integer.toUnsignedString(oid))));
    return new Collation(CollationDefinition.ofDatabase(row), encoding, approximate);
  }

  private Collation load(int oid) {
    CollationRow row =
        CollationRow.find(system, oid)
            .orElseThrow(
                () ->
                    new PagewiseException(
                        SqlState.UNDEFINED_OBJECT,
                        "collation with OID %s does not exist"
                            .formatted(Integer.toUnsignedString(oid))));
    return row.provider() == CollationProvider.DEFAULT
        ? databaseDefault
        : new Collation(CollationDefinition.ofCollation(row), encoding, approximate);
  }
}

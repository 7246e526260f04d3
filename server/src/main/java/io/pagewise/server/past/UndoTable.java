package io.pagewise.server.past;

import io.pagewise.pages.change.TableVersion;
import io.pagewise.types.system.AttributeRow;
import io.pagewise.types.system.ConstraintRow;
import io.pagewise.types.system.IndexRow;
import io.pagewise.types.system.SystemTables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The part of an undo script that is about one table with one set of columns. The rows go into a
/// temporary table, from which statements then check and restore them.
final class UndoTable {
  private final int number;
  private final ScriptText text;
  private final String name;
  private final String prefix;
  private final List<String> columns;
  private final List<String> settable;
  private final List<String> identities;

  /// Empty if it has no primary key.
  private final List<String> key;

  private final boolean referenced;
  private final Set<String> roles = new HashSet<>();
  private final StringBuilder pending = new StringBuilder();

  /// @param now the table at the last point, under whose names the script runs
  /// @param numbers the attributes that the script has values for
  UndoTable(int number, TableVersion now, List<Integer> numbers, ScriptText text) {
    SystemTables system = now.catalog().system();
    int oid = now.relation().oid();
    Function<Integer, String> column =
        attribute -> text.name(now.relation().attributes().get(attribute - 1).name());
    this.number = number;
    this.text = text;
    this.name = text.name(now.name());
    this.columns = numbers.stream().map(column).toList();
    this.identities = identityColumns(now).stream().filter(numbers::contains).map(column).toList();
    this.settable = columns.stream().filter(each -> !identities.contains(each)).toList();
    this.key =
        IndexRow.ofTable(system, oid).stream()
            .filter(IndexRow::isPrimaryKey)
            .map(index -> Arrays.stream(index.attributes(), 0, index.keyCount()).boxed().toList())
            .filter(numbers::containsAll)
            .flatMap(List::stream)
            .map(column)
            .toList();
    this.referenced = !ConstraintRow.referencing(system, oid).isEmpty();
    this.prefix =
        Stream.iterate("undo_", each -> "undo_" + each)
            .filter(each -> columns.stream().noneMatch(own -> own.startsWith(each)))
            .findFirst()
            .orElseThrow();
  }

  /// The numbers of those that are GENERATED ALWAYS AS IDENTITY.
  static List<Integer> identityColumns(TableVersion table) {
    return AttributeRow.ofRelation(table.catalog().system(), table.relation().oid()).stream()
        .filter(AttributeRow::isAlwaysIdentity)
        .map(AttributeRow::number)
        .toList();
  }

  String name() {
    return name;
  }

  String declaration() {
    return sql(
        """

        CREATE TEMP TABLE {rows} ON COMMIT DROP AS
          SELECT 0 AS {stage}, 0 AS {row}, ''::text AS {role}, ctid AS {place}%s FROM ONLY %s WITH NO DATA;
        """,
        more(columns), name);
  }

  /// Returns how many characters it added.
  int add(int stage, NetChanges.Version version, List<@Nullable String> values) {
    int before = pending.length();
    roles.add(version.role());
    pending.append(
        before == 0
            ? sql("INSERT INTO {rows} ({stage}, {row}, {role}%s) VALUES\n", more(columns))
            : ",\n");
    pending
        .append("  (")
        .append(stage)
        .append(", ")
        .append(version.row())
        .append(", '")
        .append(version.role())
        .append('\'');
    values.forEach(value -> pending.append(", ").append(text.literal(value)));
    pending.append(')');
    return pending.length() - before;
  }

  /// The statement for the rows that were added since the last call.
  String takeRows() {
    String statement = pending.isEmpty() ? "" : pending + ";\n";
    pending.setLength(0);
    pending.trimToSize();
    return statement;
  }

  /// Deleting a row that came back under the same key would cascade, so that becomes an update.
  String preparation() {
    String pairing = "";
    if (referenced && !key.isEmpty() && roles.containsAll(List.of("inserted", "deleted"))) {
      roles.addAll(List.of("old", "new"));
      pairing =
          sql(
              """
          WITH pairs AS (
            UPDATE {rows} t SET {role} = 'old', {row} = u.{row} FROM {rows} u
            WHERE t.{role} = 'deleted' AND u.{role} = 'inserted' AND t.{stage} = u.{stage} AND %s
            RETURNING u.{stage}, u.{row})
          UPDATE {rows} u SET {role} = 'new' FROM pairs p WHERE u.{role} = 'inserted' AND u.{stage} = p.{stage} AND u.{row} = p.{row};
          """,
              same(Stream.concat(key.stream(), identities.stream()).distinct().toList()));
    }
    return pairing + sql("CREATE INDEX ON {rows} ({stage});\nANALYZE {rows};\n");
  }

  /// Finds the rows that the stage left, and adds to `changed` those that are not as it left them.
  String check() {
    String left = sql("u.{stage} = stage AND u.{role} IN ('inserted', 'new')");
    var check = new StringBuilder();
    if (roles.contains("inserted") || roles.contains("new")) {
      check.append(
          key.isEmpty()
              ? locateByValues(left)
              : sql(
                  """
          UPDATE {rows} u SET {place} = t.ctid FROM ONLY %s t
            WHERE %s AND %s AND %s = %s;
          """,
                  name, left, same(key), image("t"), image("u")));
      check.append(
          sql(
              "changed := changed + (SELECT count(*) FROM {rows} u WHERE %s AND u.{place} IS NULL);\n",
              left));
    }
    if (roles.contains("old")) {
      check.append(
          sql(
              """
          UPDATE {rows} t SET {place} = u.{place} FROM {rows} u
            WHERE t.{stage} = stage AND t.{role} = 'old' AND u.{stage} = stage AND u.{role} = 'new' AND t.{row} = u.{row};
          """));
    }
    if (roles.contains("deleted") && !key.isEmpty()) {
      check.append(
          sql(
              """
          changed := changed + (SELECT count(*) FROM ONLY %s t
            WHERE EXISTS (SELECT FROM {rows} u WHERE u.{stage} = stage AND u.{role} = 'deleted' AND %s)
              AND NOT EXISTS (SELECT FROM {rows} u WHERE %s AND %s));
          """,
              name, same(key), left, same(key)));
    }
    return check.toString();
  }

  /// Of equal rows, each in the script takes another in the table.
  private String locateByValues(String left) {
    return sql(
        """
        UPDATE {rows} u SET {place} = live.place
          FROM (SELECT u.{row} AS id, %1$s AS image, row_number() OVER (PARTITION BY %1$s) AS n FROM {rows} u WHERE %3$s) wanted
          JOIN (SELECT t.ctid AS place, %2$s AS image, row_number() OVER (PARTITION BY %2$s) AS n FROM ONLY %4$s t
                WHERE %2$s IN (SELECT %1$s FROM {rows} u WHERE %3$s)) live USING (image, n)
          WHERE %3$s AND u.{row} = wanted.id;
        """,
        image("u"), image("t"), left, name);
  }

  /// The statements that restore a stage's rows, in the order in which they must run.
  List<String> writes() {
    List<String> writes = new ArrayList<>();
    if (roles.contains("inserted")) {
      writes.add(
          sql(
              "DELETE FROM ONLY %s t USING {rows} u\n  WHERE u.{stage} = stage AND u.{role} = 'inserted' AND t.ctid = u.{place}",
              name));
    }
    if (roles.contains("old") && !settable.isEmpty()) {
      writes.add(
          sql(
              "UPDATE ONLY %s t SET %s\n  FROM (SELECT * FROM {rows} u WHERE u.{stage} = stage AND u.{role} = 'old' ORDER BY u.{row} DESC OFFSET 0) u\n  WHERE t.ctid = u.{place}",
              name, list(settable, each -> each + " = u." + each, ", ")));
    }
    if (roles.contains("deleted")) {
      writes.add(
          sql(
              "INSERT INTO %s %s\n  SELECT %s FROM {rows} u WHERE u.{stage} = stage AND u.{role} = 'deleted' ORDER BY u.{row}",
              name,
              columns.isEmpty()
                  ? ""
                  : "(" + String.join(", ", columns) + ") OVERRIDING SYSTEM VALUE",
              list(columns, each -> "u." + each, ", ")));
    }
    return writes;
  }

  /// A row's text tells apart what equality does not, and exists for types that have none.
  private String image(String alias) {
    return "ROW(" + list(columns, each -> alias + "." + each, ", ") + ")::text";
  }

  private static String same(List<String> names) {
    return list(names, each -> "t." + each + " = u." + each, " AND ");
  }

  private static String more(List<String> names) {
    return list(names, each -> ", " + each, "");
  }

  private static String list(List<String> names, Function<String, String> form, String separator) {
    return names.stream().map(form).collect(Collectors.joining(separator));
  }

  /// Fills in our own names first, so that nothing of the user's is taken for a placeholder.
  private String sql(String template, Object... values) {
    return template
        .replace("{rows}", "pg_temp.undo_" + number)
        .replaceAll("\\{(\\w+)}", prefix + "$1")
        .formatted(values);
  }
}

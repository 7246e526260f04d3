package io.pagewise.bench;

import io.pagewise.testkit.Answer;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.Tpch;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/// DuckDB with data in its own format, on two threads.
final class DuckRival {
  /// Each table, its columns as DuckDB should hold them, and as PostgreSQL should write them.
  private static final String TABLES =
      """
      SELECT relname,
        string_agg(format('%L: %L', attname, CASE
          WHEN typname = 'jsonb' THEN 'json'
          WHEN typtype IN ('e', 'r') OR typname IN ('inet', 'bpchar') THEN 'text'
          WHEN typname = 'numeric' AND atttypmod < 0 THEN 'decimal(18,3)'
          ELSE format_type(atttypid, atttypmod) END), ', ' ORDER BY attnum),
        string_agg(format(CASE typcategory WHEN 'A' THEN 'to_json(%I)' ELSE '%I' END, attname), ', ' ORDER BY attnum)
      FROM pg_class c JOIN pg_attribute ON attrelid = c.oid JOIN pg_type t ON t.oid = atttypid
      WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition AND attnum > 0
      GROUP BY 1""";

  private interface Loader {
    void load(Path file) throws IOException, SQLException;
  }

  private DuckRival() {}

  /// TPC-H at scale 1.
  static Contender connect() throws IOException, SQLException {
    return connect("tpch-1", DuckRival::load);
  }

  /// The tables of a fixture, which `postgres` serves.
  static Contender copyOf(Fixture fixture, Connection postgres) throws IOException, SQLException {
    return connect(fixture.toString(), file -> copy(postgres, file));
  }

  private static Contender connect(String name, Loader loader) throws IOException, SQLException {
    Path file = Folders.dev().resolve(name + ".duckdb");
    if (!Files.exists(file)) {
      Path unfinished = Folders.scratch("duckdb").resolve("rows.duckdb");
      loader.load(unfinished);
      Files.move(unfinished, file);
    }
    Contender client = open(file);
    client.execute("SET threads = 2; SET TimeZone = 'UTC'");
    return client;
  }

  private static void copy(Connection postgres, Path file) throws IOException, SQLException {
    Path rows = file.resolveSibling("rows.csv");
    try (Contender client = open(file)) {
      for (List<@Nullable String> table : Answer.of(postgres, TABLES).rows()) {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(rows))) {
          postgres
              .unwrap(PGConnection.class)
              .getCopyAPI()
              .copyOut(
                  "COPY (SELECT %s FROM %s) TO STDOUT CSV".formatted(table.get(2), table.get(0)),
                  out);
        }
        client.execute(
            "CREATE TABLE %s AS FROM read_csv('%s', header = false, auto_detect = false, escape = '\"', columns = {%s})"
                .formatted(table.get(0), rows, table.get(1)));
      }
      client.execute("CHECKPOINT");
    }
  }

  private static Contender open(Path file) throws SQLException {
    var offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    return new Contender(DriverManager.getConnection("jdbc:duckdb:" + file, offline));
  }

  private static void load(Path file) throws IOException, SQLException {
    Path rows = file.resolveSibling("rows.tbl");
    try (Contender client = open(file)) {
      client.execute(ClassPathText.text(Tpch.class, "speed/tpch-tables.sql"));
      for (TpchTable<?> table : TpchTable.getTables()) {
        try (BufferedWriter writer = Files.newBufferedWriter(rows)) {
          for (TpchEntity row : table.createGenerator(1, 1, 1)) {
            writer.append(row.toLine()).append('\n');
          }
        }
        client.execute(
            "COPY " + table.getTableName() + " FROM '" + rows + "' (DELIMITER '|', HEADER false)");
      }
      client.execute("CHECKPOINT");
    }
  }
}

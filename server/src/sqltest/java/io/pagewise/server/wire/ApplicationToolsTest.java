package io.pagewise.server.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.InProcess;
import io.pagewise.harness.TestServer;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Command;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.testkit.Python;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The tools of analysts and DBAs, on a database that Django made.
@Tag("slow")
class ApplicationToolsTest {
  private static final String SITE =
      ClassPathText.text(ApplicationToolsTest.class, "clients/django_site.py");
  private static final Fixture DJANGO =
      Fixture.named("django")
          .sql(
              Stream.of(
                      "citext",
                      "hstore",
                      "ltree",
                      "cube",
                      "intarray",
                      "pg_trgm",
                      "unaccent",
                      "pgcrypto")
                  .map("CREATE EXTENSION %s;"::formatted)
                  .collect(Collectors.joining()))
          .step(SITE, server -> Python.run(SITE, String.valueOf(server.port())))
          .build();

  @Test
  void duckDbAdbcAndPolars() {
    String script = ClassPathText.text(ApplicationToolsTest.class, "clients/with_dataframes.py");
    ClientsTest.assertSameOutput(DJANGO, port -> Python.run(script, port));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--blobs", "--quote-all-identifiers"})
  void dumpsAreIdentical(String option) {
    ClientsTest.assertSameOutput(DJANGO, port -> ClientsTest.dump(DJANGO, port, option));
  }

  @Test
  void aParallelDumpRestoresAndAForeignTableReads() {
    int port = TestServer.shared(DJANGO).port();
    try (PostgresServer target = DJANGO.postgres().initdb().start()) {
      String folder = target.directory().resolve("dump").toString();
      ClientsTest.dump(DJANGO, String.valueOf(port), "-j", "2", "-Fd", "--no-sync", "-f", folder);
      target.client("pg_restore", "--exit-on-error", "-d", PostgresServer.DATABASE, folder).run();
      target.execute(
          """
          CREATE EXTENSION postgres_fdw;
          CREATE SERVER past FOREIGN DATA WRAPPER postgres_fdw
            OPTIONS (host '127.0.0.1', port '%d', use_remote_estimate 'true', extensions 'citext');
          CREATE USER MAPPING FOR postgres SERVER past OPTIONS (user 'postgres');
          CREATE SCHEMA past;
          IMPORT FOREIGN SCHEMA public FROM SERVER past INTO past;
          ANALYZE past.shop_customer"""
              .formatted(port));
      for (String sql :
          List.of(
              "SELECT md5(lo_get(oid)) FROM pg_largeobject_metadata",
              "SELECT * FROM @.shop_customer",
              "SELECT id FROM @.shop_customer WHERE email = 'PERSON7@example.org'",
              "SELECT t.model, count(*) FROM @.auth_permission p JOIN @.django_content_type t ON t.id = p.content_type_id GROUP BY 1")) {
        Answer expected = DJANGO.oracle().query(sql.replace("@.", ""));
        assertThat(expected.rows()).isNotEmpty();
        assertThat(target.query(sql.replace("@.", "")).rows())
            .containsExactlyInAnyOrderElementsOf(expected.rows());
        assertThat(target.query(sql.replace("@.", "past.")).rows())
            .containsExactlyInAnyOrderElementsOf(expected.rows());
      }
    }
  }

  @Test
  void parquetHasRealTypes() {
    String file = Folders.scratch("parquet").resolve("rows.parquet").toString();
    String sql =
        """
        SELECT id::int2 AS small, id > 1 AS flag, (-balance)::numeric(9,2) AS amount, 1 / 4.0 AS ratio, 0.5::real AS half, email,
          CASE id WHEN 1 THEN scores || NULL::int WHEN 2 THEN '{}' END AS scores, profile, DATE '1969-12-31' AS day,
          TIMESTAMPTZ '2020-01-02 03:04:05.5+00' AS at, TIME '10:20' AS clock, '\\x00ff'::bytea AS bytes,
          md5(id::text)::uuid AS key
        FROM shop_customer ORDER BY id""";
    Command.Result result =
        InProcess.pagewise("query", "-D", DJANGO.directory().toString(), "-c", sql, "-o", file);
    assertThat(result.errors()).isEmpty();
    String script =
        """
        import sys, duckdb, pyarrow.parquet
        rows = duckdb.read_parquet(sys.argv[1])
        print(*rows.types, pyarrow.parquet.read_table(sys.argv[1]).num_rows, sep="|")
        duckdb.execute("SET TimeZone = 'UTC'")
        for row in rows.project("COLUMNS(*)::text").limit(3).fetchall():
            print(*row, sep="|")
        """;
    String same = "|1969-12-31|2020-01-02 03:04:05.5+00|10:20:00|\\x00\\xFF|";
    assertThat(Python.run(script, file).lines())
        .containsExactly(
            "SMALLINT|BOOLEAN|DECIMAL(9,2)|VARCHAR|FLOAT|VARCHAR|INTEGER[]|JSON|DATE|TIMESTAMP WITH TIME ZONE|TIME|BLOB|UUID|3000",
            "1|false|-0.25|0.25000000000000000000|0.5|Person0@Example.org|[0, 0, NULL]|{\"n\": 0}"
                + same
                + "c4ca4238-a0b9-2382-0dcc-509a6f75849b",
            "2|true|-1.25|0.25000000000000000000|0.5|Person1@Example.org|[]|{\"n\": 1}"
                + same
                + "c81e728d-9d4c-2f63-6f06-7f89cc14862c",
            "3|true|-2.25|0.25000000000000000000|0.5|Person2@Example.org|None|{\"n\": 2}"
                + same
                + "eccbc87e-4b5c-e2fe-2830-8fd9f2a7baf3");
  }

  @Test
  void jsonLinesAreWhatToJsonGives() throws IOException {
    Path file = Folders.scratch("lines").resolve("rows.jsonl");
    String sql = "SELECT * FROM shop_customer ORDER BY id";
    assertThat(
            InProcess.pagewise(
                    "query", "-D", DJANGO.directory().toString(), "-c", sql, "-o", file.toString())
                .errors())
        .isEmpty();
    assertThat(Files.readAllLines(file))
        .isEqualTo(
            DJANGO.oracle().query("SELECT to_json(r) FROM (" + sql + ") r").rows().stream()
                .map(List::getFirst)
                .toList());
  }
}

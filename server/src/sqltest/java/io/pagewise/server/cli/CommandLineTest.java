package io.pagewise.server.cli;

import static io.pagewise.harness.InProcess.pagewise;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.pagewise.harness.Shop;
import io.pagewise.testkit.Command;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.Postgres;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.testkit.repository.Polling;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
  private static final Fixture SHOP = Shop.fixture();
  private static final String SOURCE = SHOP.directory().toString();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM odd ORDER BY id",
        "SELECT value, id AS \"two\nlines\", value AS \"a,b\" FROM odd ORDER BY id",
        "SELECT * FROM items WHERE id < 12 ORDER BY id",
        "SELECT id FROM items WHERE false",
        "-- a comment\nSHOW timezone; SET datestyle = 'German'; SELECT made, seen, seen::timestamptz FROM items WHERE id = 1",
        "COPY (SELECT * FROM odd ORDER BY id) TO STDOUT",
      })
  void printsWhatPsqlPrints(String sql) {
    for (String style : List.of("--csv", "-q", "-A", "-At", "-t")) {
      String expected =
          SHOP.oracle()
              .client("psql", "-X", style, "-f", "-")
              .environment("PGCLIENTENCODING", "UTF8")
              .input(sql)
              .run();
      assertThat(pagewise("query", "-D", SOURCE, style, "-c", sql))
          .as(style)
          .isEqualTo(new Command.Result(0, expected, ""));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-01 14:02 UTC+2", "2026-07-01 14:02 CET", "2026-07-01 14:02 CEST",
        "2026-10-25 02:30 Europe/Paris", "2026-03-29 02:30 Europe/Paris", "2026-03-01 14:02 EST",
        "2026-03-01 14:02 utc", "2026-03-01 9:02+00", "2026-03-01T14:02:03.456789Z",
        "2026-03-01 14:02+0530", "Sun Mar 1 14:02:03 PST 2026", "March 1, 2026 2:02\u202FPM GMT"
      })
  void readsATimeAsPostgresDoes(String time) {
    String micros =
        SHOP.oracle()
            .query(
                "SELECT (extract(epoch FROM timestamptz '%s') * 1e6)::int8"
                    .formatted(time.replace('\u202F', ' ')))
            .value();
    assertThat(new Converters.Time().convert(time))
        .isEqualTo(Instant.EPOCH.plus(Long.parseLong(micros), ChronoUnit.MICROS));
  }

  @ParameterizedTest
  @CsvSource({
    "2026-03-01 14:02, no zone",
    "now, no date",
    "yesterday 14:02 UTC, no date",
    "infinity, no date",
    "03/01/26 14:02 UTC, more than one order",
    "2026-02-30 14:02 UTC, out of range",
    "2026-03-01 14:02 Europe/Pariss, not recognized"
  })
  void refusesATimeThatNeedsAGuess(String time, String cause) {
    Command.Result result = pagewise("query", "-D", SOURCE, "--until-time", time, "-c", "SELECT 1");
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.errors()).contains(time, cause);
  }

  @Test
  void storedEscapesDoNotReachTheTerminalThroughErrors() {
    Command.Result result =
        pagewise(
            "query",
            "-D",
            SOURCE,
            "-c",
            "SELECT (chr(27) || '[2J' || value)::int FROM odd WHERE id = 10");
    assertThat(result.errors())
        .contains("\\x1B[2Jcr\\rbell\\x07")
        .doesNotContain("\033", "\r", "\007");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rw-------", "rw-r-----"})
  void anOutputFileKeepsItsPermissions(String permissions) throws IOException {
    Path file = Files.writeString(folder.resolve("out.csv"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions));
    assertThat(
            pagewise("query", "-D", SOURCE, "-o", file.toString(), "-c", "SELECT 1 AS a")
                .exitCode())
        .isZero();
    assertThat(file).hasContent("a\n1\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo(permissions);
  }

  @Test
  void theTrainingQueriesRun() {
    assertThatNoException().isThrownBy(() -> Rehearsal.train(folder));
  }

  @Test
  void anOutputFileHoldsWhatItsNamePromises() {
    String json = folder.resolve("x.json").toString();
    for (String name : List.of(folder.resolve("x.XLSX").toString(), json)) {
      Command.Result result = pagewise("query", "-D", SOURCE, "-o", name, "-c", "SELECT 1");
      assertThat(result.exitCode()).isEqualTo(1);
      assertThat(result.errors()).contains("cannot write", name, ".csv");
      assertThat(folder).isEmptyDirectory();
    }
    pagewise("query", "-D", SOURCE, "-At", "-o", json, "-c", "SELECT json_agg(1)");
    assertThat(Path.of(json)).hasContent("[1]");
    pagewise("query", "-D", SOURCE, "-o", json, "-c", "COPY (SELECT json_agg(2)) TO STDOUT");
    assertThat(Path.of(json)).hasContent("[2]");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, \\n", "UTF-8, \\r\\n", "UTF-8, \\r", "UTF-16LE, \\r\\n", "UTF-16BE, \\n"})
  void readsFilesAsEditorsSaveThem(Charset charset, String newline) throws IOException {
    String script =
        "\uFEFF-- first; comment\nSELECT 'é;';\n\n/* second; */ SELECT 2 -- no semicolon\n"
            .replace("\n", newline.translateEscapes());
    Path file = Files.writeString(folder.resolve("script.sql"), script, charset);
    assertThat(
            pagewise(
                    "query",
                    "-D",
                    SOURCE,
                    "-At",
                    "-c",
                    "SELECT 0",
                    "-f",
                    file.toString(),
                    "-f",
                    "-",
                    "-c",
                    "SELECT 3")
                .output())
        .isEqualTo("0\né;\n2\npiped\n3\n");
  }

  @Test
  void anErrorNamesItsLineAndStopsTheFile() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("script.sql"),
            "SELECT 1;\r\nSELECT id,\r\n  'é', nmae FROM items;\r\nSELECT 3;");
    Command.Result result = pagewise("query", "-D", SOURCE, "-At", "-f", file.toString());
    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.output()).isEqualTo("1\n");
    assertThat(result.errors())
        .startsWith(
            file
                + ":3: ERROR:  42703: column \"nmae\" does not exist\nLINE 3:   'é', nmae FROM items;\n               ^\n");
  }

  @Test
  void aFileInAnotherEncodingIsNotGuessedAt() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("script.sql"), "SELECT 1;\nSELECT 'é';", StandardCharsets.ISO_8859_1);
    assertThat(pagewise("query", "-D", SOURCE, "-f", file.toString()).errors())
        .contains("line 2 of", "not UTF-8", "iconv");
  }

  @Test
  void aPastedNoBreakSpaceIsNamed() {
    assertThat(pagewise("query", "-D", SOURCE, "-c", "SELECT\u00A01").errors())
        .contains("42601", "no-break space");
  }

  @Test
  void writesArrowFiles() throws IOException {
    Path file = folder.resolve("items.arrow");
    assertThat(
            pagewise(
                    "query",
                    "-D",
                    SOURCE,
                    "--output",
                    file.toString(),
                    "-c",
                    "SELECT id, name, price FROM items ORDER BY id")
                .exitCode())
        .isZero();
    try (var allocator = new RootAllocator();
        var reader = new ArrowFileReader(Files.newByteChannel(file), allocator)) {
      int rows = 0;
      while (reader.loadNextBatch()) {
        var root = reader.getVectorSchemaRoot();
        assertThat(root.getVector("name").getObject(0)).hasToString("item " + (rows + 1));
        assertThat(root.getVector("price").getObject(0))
            .isEqualTo(BigDecimal.valueOf((rows - 49) * 7L, 2));
        rows += root.getRowCount();
      }
      assertThat(rows).isEqualTo(20_000);
    }
  }

  @Test
  void aFailedQueryLeavesTheOldFile() throws IOException {
    Path file = Files.writeString(folder.resolve("out.csv"), "old");
    assertThat(
            pagewise(
                    "query",
                    "-D",
                    SOURCE,
                    "-o",
                    file.toString(),
                    "-c",
                    "SELECT 1 / (id - 19999) FROM items")
                .exitCode())
        .isEqualTo(1);
    assertThat(folder.toFile().list()).containsExactly("out.csv");
    assertThat(file).hasContent("old");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      2 | quer                                                 | Did you mean
      2 | query -c 1                                           | --pgdata
      2 | query -D SOURCE                                      | give -c SQL or -f FILE
      2 | query -D SOURCE --memory lots -c 1                   | not a size
      2 | query -D SOURCE --threads 0 -c 1                     | from 1 to
      2 | query -D SOURCE --until-time 2026-03-01T14:02 -c 1   | with a zone
      2 | query -D SOURCE --until-lsn 17 -c 1                  | WAL position
      2 | serve -D SOURCE --port 70000                         | not a port
      1 | query -D SOURCE --memory 256 -c 1                    | Give a unit
      1 | query -D SOURCE --temp-limit 20 -c 1                 | as in --temp-limit 20GB
      1 | query -D SOURCE --fetch-cache 15MB -c 1              | at least 16MB
      1 | query -D EMPTY -c 1                                  | data directory
      1 | check -D EMPTY/none                                  | none
      1 | query -D SOURCE -f EMPTY/none.sql                    | no such file
      1 | query -D SOURCE -d none -c 1                         | database "none" does not exist
      1 | query -D SOURCE -U none -c 1                         | role "none" does not exist
      1 | query -D SOURCE -c SELEC                             | 42601
      1 | query -D SOURCE -c \\dt                              | backslash commands
      1 | query -D SOURCE -c TABLE/**/none                     | Choose one with -d: postgres, private
      1 | query -D SOURCE -c TRUNCATE/**/items                 | 25006
      1 | query -D SOURCE -o SOURCE/out.csv -c 1               | never written to
      1 | query -D SOURCE --temp-dir SOURCE/base -c 1          | never written to
      1 | query -D SOURCE -o EMPTY/none/out.csv -c 1           | cannot write
      1 | serve -D EMPTY --host 0.0.0.0 --trust --no-tls       | --trust is refused
      1 | serve -D EMPTY --host 0.0.0.0                        | needs TLS
      1 | serve -D SOURCE --tls-cert EMPTY/a                   | both --tls-cert and --tls-key
      1 | serve -D SOURCE --tls-cert EMPTY/a --tls-key EMPTY/b | cannot use the TLS certificate
      1 | serve -D SOURCE --password-file EMPTY                | cannot read
      """)
  void badInputGetsOneClearMessage(int code, String line, String message) {
    Command.Result result =
        pagewise(
            Stream.of(line.split(" ", -1))
                .map(word -> word.replace("SOURCE", SOURCE).replace("EMPTY", folder.toString()))
                .toArray(String[]::new));
    assertThat(result.errors()).contains(message).doesNotContain("Exception", "\tat ");
    assertThat(result.exitCode()).isEqualTo(code);
    assertThat(result.output()).isEmpty();
  }

  @Test
  void aPortInUseIsNamed() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Command.Result result =
          pagewise("serve", "-D", SOURCE, "--trust", "--port", "" + taken.getLocalPort());
      assertThat(result.exitCode()).isEqualTo(1);
      assertThat(result.errors()).contains("port " + taken.getLocalPort(), "--port");
    }
  }

  @Test
  void aLiveDirectoryIsRefused() {
    assertThat(
            pagewise("query", "-D", SHOP.oracle().directory().toString(), "-c", "SELECT 1")
                .errors())
        .contains("running", "backup");
  }

  @Test
  void checkExitsWithOneOnDamage() throws IOException {
    assertThat(pagewise("check", "-D", SOURCE).exitCode()).isZero();
    Path copy = SHOP.copy();
    String file =
        requireNonNull(SHOP.oracle().query("SELECT pg_relation_filepath('items')").value());
    try (FileChannel channel = FileChannel.open(copy.resolve(file), StandardOpenOption.WRITE)) {
      channel.write(ByteBuffer.wrap("damage".getBytes(UTF_8)), 3 * 8192 + 5000);
    }
    Command.Result result = pagewise("check", "-D", copy.toString());
    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.output()).contains("items", file, "block 3");
  }

  @Test
  void theDemoRunsOnASoundSample() throws IOException {
    String sample = folder.resolve("sample").toString();
    Command.Result result = pagewise("demo", "--dir", sample);
    assertThat(result.errors()).isEmpty();
    assertThat(result.output())
        .contains(
            "delivered",
            "Germany",
            "Seq Scan",
            "498 deleted in public.orders",
            "serve -D " + sample);
    assertThat(pagewise("check", "-D", sample).exitCode()).isZero();
    // The script that makes the sample inserts 80,000 orders, and deletes each 500th.
    assertThat(
            pagewise(
                    "query",
                    "-D",
                    sample,
                    "--as-of",
                    "2026-03-01 08:00:10+00",
                    "-At",
                    "-c",
                    "SELECT count(*), min(price) > 0 FROM orders")
                .output())
        .isEqualTo("79840|t\n");

    Path copy = Folders.copy(Path.of(sample));
    Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rwx------"));
    try (PostgresServer restored = Postgres.version(18).on(copy).start()) {
      Polling.untilPromoted(restored);
      long left = Long.parseLong(restored.psql("SELECT count(*) FROM orders"));
      String xid = result.output().replaceFirst("(?s).*undo --xid (\\d+).*", "$1");
      restored.psql(pagewise("undo", "-D", sample, "--xid", xid).output());
      assertThat(restored.psql("SELECT count(*) FROM orders")).isEqualTo("" + (left + 498));
    }

    Files.writeString(Path.of(sample, "SAMPLE"), "That of another release");
    Path stale = Files.createFile(Path.of(sample, "pg_wal", "000000010000000000000001"));
    assertThat(pagewise("demo", "--dir", sample)).isEqualTo(result);
    assertThat(stale).doesNotExist();
  }
}

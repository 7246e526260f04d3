package io.pagewise.server.past;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.ArchivingServer;
import io.pagewise.harness.InProcess;
import io.pagewise.harness.Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class HistoryCommandTest {
  private static final String MARKUP = "</script><img src=x onerror=alert(1)>";
  private static ArchivingServer live;
  private static long deleted;
  private static long dropped;

  @BeforeAll
  static void start() {
    live =
        ArchivingServer.after(
            """
        CREATE TABLE notes AS SELECT n, '%s' AS body FROM generate_series(1, 300) n;
        CREATE SCHEMA other; CREATE TABLE twin (n int); CREATE TABLE other.twin (n int);
        CREATE TABLE U&"it's \\001B[2J" AS SELECT 1 AS n;
        """
                .formatted(MARKUP));
    for (int load = 0; load < 6; load++) {
      live.commit("INSERT INTO twin SELECT generate_series(1, 1000)");
    }
    deleted = live.commit("DELETE FROM notes WHERE n <= 42");
    dropped = live.commit("DROP TABLE U&\"it's \\001B[2J\"");
  }

  @AfterAll
  static void stop() {
    live.close();
  }

  @Test
  void showsAnAccidentThatIsSmallerThanTheLoadsWithACommandThatWorks() {
    String report = live.pagewise("history").output();
    assertThat(report)
        .contains(
            "postgres: 8 transactions",
            "DROP public.\"it's \\x1B[2J\"",
            "--as-of before:" + dropped)
        .doesNotContain("\u001B")
        .containsPattern(deleted + " .* 0 +0 +42  public.notes\n");
    String sql = report.replaceFirst("(?s).*-c \"([^\"]*public.notes[^\"]*)\".*", "$1");
    assertThat(live.pagewise("query", "-At", "-c", sql).output().lines())
        .hasSize(20)
        .allMatch(line -> line.startsWith("DELETE|{\"n\": "));
  }

  @Test
  void keepsToATableAndARange() {
    assertThat(live.pagewise("history", "--table", "notes").output())
        .contains(": 1 transaction ")
        .doesNotContain("twin");
    assertThat(live.pagewise("history", "--table", "\"it's \u001B[2J\"").output())
        .contains(": 1 transaction ", "DROP");
    assertThat(
            live.pagewise("history", "--since", "before:" + deleted, "--until", "before:" + dropped)
                .output())
        .contains(": 1 transaction ", "public.notes");
    assertThat(live.pagewise("history", "--table", "twin").errors())
        .contains("other.twin, public.twin");
    assertThat(live.pagewise("history", "--table", "nowhere").errors())
        .contains("\"nowhere\" does not exist");
    assertThat(live.pagewise("history", "--since", "yesterday").exitCode()).isEqualTo(2);
    assertThat(
            live.pagewise("history", "--since", "before:" + dropped, "--until", "before:" + deleted)
                .errors())
        .contains("after its end");
    assertThat(InProcess.pagewise("history", "-D", Shop.fixture().directory().toString()).errors())
        .contains("--wal-dir");
  }

  @Test
  void thePageHoldsStoredTextOnlyAsData(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("history.html");
    assertThat(live.pagewise("history", "--html", file.toString()).exitCode()).isZero();
    String page = Files.readString(file);
    assertThat(page).doesNotContain("<img", "http:", "https:");
    String data = page.replaceFirst("(?s).*id=\"data\">(.*?)</script>.*", "$1");
    assertThat(
            live.server()
                .query(
                    "SELECT jsonb_path_query_first($data$"
                        + data
                        + "$data$, '$.largest[*] ? (@.xid == \""
                        + deleted
                        + "\").parts[0].samples[0].before[1]') #>> '{}'")
                .value())
        .isEqualTo(MARKUP);
    assertThat(
            live.pagewise("history", "--html", live.backup().resolve("page.html").toString())
                .errors())
        .contains("never written to");
  }
}

package io.pagewise.server.setting;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ConfigFilesTest {
  @Test
  void laterLinesAndFilesWin() {
    Map<String, String> files =
        Map.of(
            "postgresql.conf",
                "TimeZone = 'UTC' # zone\r\n#work_mem = 1\ndatestyle 'iso, dmy'\ninclude_dir 'conf.d'\ninclude '/etc/passwd'\ninclude 'postgresql.conf.missing'\n",
            "conf.d/b.conf", "work_mem=8MB\nsearch_path = 'it''s, \\'x\\' # no comment'",
            "conf.d/a.conf", "work_mem = 4MB",
            "conf.d/c.bak", "work_mem = 1MB",
            "/etc/passwd", "outside = 1",
            "postgresql.auto.conf", "timezone = 'Europe/Paris'");

    assertThat(
            ConfigFiles.read(
                name -> Optional.ofNullable(files.get(name)),
                _ -> List.of("b.conf", "c.bak", "a.conf")))
        .isEqualTo(
            Map.of(
                "timezone",
                "Europe/Paris",
                "datestyle",
                "iso, dmy",
                "work_mem",
                "8MB",
                "search_path",
                "it's, 'x' # no comment"));
  }
}

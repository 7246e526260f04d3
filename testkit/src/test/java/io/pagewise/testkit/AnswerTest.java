package io.pagewise.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AnswerTest {
  private static Answer column(int type, String... values) {
    return new Answer(
        List.of("x"),
        List.of(type),
        Stream.of(values).map(value -> Arrays.asList(value)).toList(),
        null,
        "");
  }

  @Test
  void onlyATopLevelOrderByFixesTheOrder() {
    Answer up = column(23, "1", "2", null);
    Answer down = column(23, null, "2", "1");
    assertThat(
            up.difference(
                down, "SELECT x FROM (SELECT x FROM t ORDER BY x) s WHERE y = 'order by'"))
        .isEmpty();
    assertThat(up.difference(down, "SELECT x FROM t WHERE y = '(' ORDER BY x")).isPresent();
  }

  @Test
  void duplicatesAndTypesCount() {
    assertThat(column(23, "1", "1", "2").difference(column(23, "1", "2", "2"), "TABLE t"))
        .isPresent();
    assertThat(column(23, "1").difference(column(20, "1"), "TABLE t")).isPresent();
  }

  @Test
  void onlySummedFloatsMayDiffer() {
    Answer exact = column(701, "0.3");
    assertThat(exact.difference(column(701, "0.30000000000000004"), "SELECT sum(x) FROM t"))
        .isEmpty();
    assertThat(exact.difference(column(701, "0.30000000000000004"), "SELECT x FROM t")).isPresent();
    assertThat(exact.difference(column(701, "0.3001"), "SELECT sum(x) FROM t")).isPresent();
  }
}

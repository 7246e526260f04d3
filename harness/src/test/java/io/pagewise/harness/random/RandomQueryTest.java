package io.pagewise.harness.random;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.testkit.Fixture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class RandomQueryTest {
  @Test
  void agreesWithPostgres() {
    var comparison = new RandomComparison(500);
    Fixture fixture = comparison.fixture();
    try (Oracle serial = Oracle.on(fixture);
        Oracle parallel = Oracle.on(fixture)) {
      // The tables are too small to be read in parallel unless that is free.
      assertThat(parallel.ask("SET parallel_setup_cost = 0").error()).isNull();
      // An odd divisor, so that stored queries run both ways.
      comparison.assertAgrees(
          serial.postgres(), (seed, sql) -> (seed / 3 % 2 == 0 ? parallel : serial).ask(sql));
    }
  }
}

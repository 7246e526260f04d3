package io.pagewise.engine.bytes;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.pagewise.harness.Oracle;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Fixture;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Functions that work on stored bytes, over seeded values of every shape. A line of `values.txt`
/// with one expression may raise an error; one with several must not, so that none hides another.
@Tag("slow")
class StoredValuesTest {
  private static final Fixture FIXTURE =
      Fixture.named("stored-values")
          .sql(ClassPathText.text(StoredValuesTest.class, "setup.sql"))
          .build();

  @TestFactory
  Stream<DynamicTest> values() {
    Oracle oracle = generating("UTC");
    return lines("values.txt").map(list -> selecting(oracle, list)).onClose(oracle::close);
  }

  @ParameterizedTest
  @ValueSource(strings = {"America/Sao_Paulo", "Asia/Kathmandu"})
  void timesInOtherZones(String zone) {
    try (Oracle oracle = generating(zone)) {
      lines("values.txt")
          .filter(list -> list.matches(".*\\bat\\b.*"))
          .forEach(list -> oracle.assertSameRows("SELECT id, " + list + " FROM sample"));
    }
  }

  @TestFactory
  Stream<DynamicTest> aggregates() {
    Oracle oracle = generating("UTC");
    return lines("aggregates.txt")
        .flatMap(list -> Stream.of(list + " FROM sample", list + " FROM sample GROUP BY grp"))
        .map(rest -> dynamicTest(rest, () -> oracle.assertSameRows("SELECT " + rest)))
        .onClose(oracle::close);
  }

  private static DynamicTest selecting(Oracle oracle, String list) {
    String sql = "SELECT id, " + list + " FROM sample";
    boolean several = list.replaceAll("\\([^()]*\\)", "").contains(",");
    return dynamicTest(
        list, several ? () -> oracle.assertSameRows(sql) : () -> oracle.assertSame(sql));
  }

  private static Oracle generating(String zone) {
    Oracle oracle = Oracle.on(FIXTURE);
    oracle.assertSameRows(
        "SELECT set_config('pagewise.generate_code', 'always', false), set_config('TimeZone', '%s', false)"
            .formatted(zone));
    return oracle;
  }

  private static Stream<String> lines(String resource) {
    return ClassPathText.text(StoredValuesTest.class, resource).lines();
  }
}

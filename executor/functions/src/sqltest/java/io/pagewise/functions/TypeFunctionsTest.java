package io.pagewise.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.harness.Templates;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Fixture;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/// Compares the input of every type, and the functions of dates and of the rarer types, with
/// PostgreSQL.
class TypeFunctionsTest {
  private static final Fixture FIXTURE =
      Fixture.named("type-functions")
          .sql(ClassPathText.text(TypeFunctionsTest.class, "types/setup.sql"))
          .build();

  @TestFactory
  Stream<DynamicTest> input() {
    return tests("input", "UTC");
  }

  @TestFactory
  Stream<DynamicTest> dateTimeInUtc() {
    return tests("datetime", "UTC");
  }

  @TestFactory
  Stream<DynamicTest> dateTimeWithDaylightSaving() {
    return tests("datetime", "America/St_Johns");
  }

  @TestFactory
  Stream<DynamicTest> intervals() {
    return tests("intervals", "UTC");
  }

  @TestFactory
  Stream<DynamicTest> numberTemplates() {
    return tests("templates", "UTC");
  }

  @TestFactory
  Stream<DynamicTest> specialTypes() {
    return tests("special", "UTC");
  }

  private static Stream<DynamicTest> tests(String file, String zone) {
    Oracle oracle = Oracle.on(FIXTURE);
    oracle.assertSameRows("SET TimeZone = '" + zone + "'");
    return Templates.read(FunctionsTest.class, "types/" + file + ".sql").stream()
        .map(
            template ->
                DynamicTest.dynamicTest(template.text(), () -> check(oracle, template.queries())))
        .onClose(oracle::close);
  }

  private static void check(Oracle oracle, List<String> queries) {
    List<String> differences = new ArrayList<>();
    for (String sql : queries) {
      Answer.of(oracle.postgres(), sql)
          .difference(oracle.ask(sql), sql)
          .ifPresent(difference -> differences.add(sql + "\n" + difference));
    }
    assertThat(differences).isEmpty();
  }
}

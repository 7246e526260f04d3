package io.pagewise.sql.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.PostgresServer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RowPoliciesTest {
  private static final Fixture FIXTURE =
      Fixture.named("policies")
          .sql(ClassPathText.text(RowPoliciesTest.class, "policies-setup.sql"))
          .build();

  @TestFactory
  Stream<DynamicTest> policies() {
    return Oracle.on(FIXTURE).script(RowPoliciesTest.class, "policies.sql");
  }

  @Test
  void indexesStillServeLeakproofConditions() {
    try (Oracle oracle = Oracle.on(FIXTURE, PostgresServer.DATABASE, "tenant")) {
      oracle.assertSameRows("SET app.tenant = '1'");
      assertThat(oracle.explain("SELECT * FROM notes WHERE id = 51")).contains("notes_pkey");
    }
  }
}

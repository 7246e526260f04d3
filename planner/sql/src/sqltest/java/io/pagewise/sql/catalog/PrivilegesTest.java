package io.pagewise.sql.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.harness.TestServer;
import io.pagewise.testkit.Postgres;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.testkit.Workload;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Each role may read just what PostgreSQL lets it read.
class PrivilegesTest {
  private static final Workload ACCESS = Workload.load(PrivilegesTest.class, "access");
  private static final List<String> ROLES =
      List.of("postgres", "owner", "member", "aloof", "clerk", "stranger", "auditor", "exempt");

  @TestFactory
  Stream<DynamicContainer> everyRoleGetsPostgresAnswers() {
    return Postgres.versions().stream()
        .flatMap(
            major ->
                ROLES.stream()
                    .map(
                        role ->
                            DynamicContainer.dynamicContainer(
                                role + " on " + major, tests(major, role))));
  }

  @Test
  void aChangeOfRoleIsSeenByAPreparedStatement() {
    try (Oracle oracle = Oracle.on(ACCESS.fixture())) {
      oracle.assertSameRows("PREPARE salaries AS SELECT salary FROM shop.staff");
      oracle.assertSameRows("EXECUTE salaries");
      oracle.assertSameRows("SET ROLE stranger");
      assertThat(oracle.assertSame("EXECUTE salaries").error()).isEqualTo("42501");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT pg_read_file('PG_VERSION')",
        "SELECT pg_ls_dir('.')",
        "SELECT pg_stat_file('PG_VERSION')",
        "SELECT lo_import('PG_VERSION')",
        "COPY shop.staff TO 'staff.csv'",
        "COPY shop.staff TO PROGRAM 'true'"
      })
  void notEvenASuperuserReachesTheServersFiles(String sql) {
    assertThat(TestServer.shared(ACCESS.fixture()).query(sql).error())
        .isIn("0A000", "42501", "25006");
  }

  private static Stream<DynamicTest> tests(int major, String role) {
    Oracle oracle = Oracle.on(ACCESS.fixture(major), PostgresServer.DATABASE, role);
    return ACCESS.cases().stream()
        .map(each -> DynamicTest.dynamicTest(each.name(), () -> oracle.assertSame(each.sql())))
        .onClose(oracle::close);
  }
}

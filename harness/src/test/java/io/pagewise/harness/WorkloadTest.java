package io.pagewise.harness;

import io.pagewise.testkit.Postgres;
import io.pagewise.testkit.Tpch;
import io.pagewise.testkit.Workload;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/// Runs each workload against PostgreSQL. What depends on the files runs on every version.
class WorkloadTest {
  @TestFactory
  Stream<DynamicContainer> visibility() {
    return onEveryVersion("visibility");
  }

  @TestFactory
  Stream<DynamicContainer> types() {
    return onEveryVersion("types");
  }

  @TestFactory
  Stream<DynamicContainer> reports() {
    return onEveryVersion("reports");
  }

  @TestFactory
  Stream<DynamicContainer> sql() {
    return onEveryVersion("sql");
  }

  @TestFactory
  Stream<DynamicContainer> btree() {
    return onEveryVersion("btree");
  }

  @TestFactory
  Stream<DynamicContainer> partitions() {
    return onEveryVersion("partitions");
  }

  @TestFactory
  Stream<DynamicContainer> constants() {
    return onEveryVersion("constants");
  }

  @TestFactory
  Stream<DynamicContainer> applications() {
    return onEveryVersion("applications");
  }

  @TestFactory
  Stream<DynamicTest> tpch() {
    return Oracle.overJdbc(Tpch.fixture(0.01)).tests(Tpch.cases());
  }

  private static Stream<DynamicContainer> onEveryVersion(String name) {
    Workload workload = Workload.named(name);
    return Postgres.versions().stream()
        .map(
            major ->
                DynamicContainer.dynamicContainer(
                    name + " on " + major,
                    Oracle.overJdbc(workload.fixture(major)).tests(workload.cases(major))));
  }
}

package io.pagewise.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A database, as a psql script, and the queries to answer on it.
public record Workload(String name, String setup, List<Case> cases) {
  public static final List<String> NAMES =
      List.of(
          "visibility",
          "types",
          "reports",
          "sql",
          "btree",
          "partitions",
          "constants",
          "applications");
  private static final Pattern DIRECTIVE =
      Pattern.compile("(?m)^-- (min-version|error|plan): *(.*?) *$");

  /// One statement of a `queries.sql`.
  ///
  /// @param error the SQLSTATE that it must raise
  /// @param plans texts that must appear in its EXPLAIN
  public record Case(
      String name, String sql, int minVersion, @Nullable String error, List<String> plans) {}

  /// One of [#NAMES].
  public static Workload named(String name) {
    return load(Workload.class, "workloads/" + name);
  }

  /// Reads `setup.sql` and `queries.sql` from a resource folder beside `owner`.
  public static Workload load(Class<?> owner, String folder) {
    return new Workload(
        folder.substring(folder.lastIndexOf('/') + 1),
        ClassPathText.text(owner, folder + "/setup.sql"),
        parse(ClassPathText.text(owner, folder + "/queries.sql")));
  }

  /// Reads statements that each follow a `-- name:` line, and any `-- min-version: N`, `-- error:
  /// SQLSTATE` and `-- plan: TEXT` lines.
  public static List<Case> parse(String text) {
    return Stream.of(text.split("(?m)^-- name: *")).skip(1).map(Workload::parseCase).toList();
  }

  private static Case parseCase(String text) {
    String[] nameAndBody = text.split("\\R", 2);
    int minVersion = 0;
    String error = null;
    var plans = new ArrayList<String>();
    Matcher directive = DIRECTIVE.matcher(nameAndBody[1]);
    while (directive.find()) {
      switch (directive.group(1)) {
        case "min-version" -> minVersion = Integer.parseInt(directive.group(2));
        case "error" -> error = directive.group(2);
        default -> plans.add(directive.group(2));
      }
    }
    String sql = directive.replaceAll("").strip().replaceFirst(";(\\s*--.*)*\\z", "");
    return new Case(nameAndBody[0].strip(), sql, minVersion, error, List.copyOf(plans));
  }

  /// The cases that a major version can run.
  public List<Case> cases(int major) {
    return cases.stream().filter(each -> each.minVersion() <= major).toList();
  }

  public Fixture fixture() {
    return fixture(Postgres.latest().major());
  }

  public Fixture fixture(int major) {
    return Fixture.named(name).version(major).sql(setup).build();
  }
}

package io.pagewise.testkit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The programs of one major version of PostgreSQL.
public final class Postgres {
  private static final List<Integer> SUPPORTED = List.of(14, 15, 16, 17, 18);
  private static final Map<Integer, Optional<Postgres>> FOUND = new HashMap<>();
  private static final Map<Integer, List<String>> FAILURES = new TreeMap<>();

  private final int major;
  private final List<String> prefix;
  private final Path programs;
  private final String release;

  /// @param prefix the words that run a program as the server's user
  Postgres(int major, List<String> prefix, Path programs) {
    this.major = major;
    this.prefix = prefix;
    this.programs = programs;
    this.release = command("postgres", "-V").run().strip().split(" ")[2];
  }

  /// Gets the versions that the tests will run on, and prints them.
  public static void main(String[] arguments) {
    try {
      System.out.println(
          versions().stream()
              .map(major -> version(major).release)
              .collect(Collectors.joining(", ", "PostgreSQL ", "")));
    } catch (IllegalStateException e) {
      System.err.println(e.getMessage());
      System.err.println(
          "The tests need PostgreSQL. Install it, micromamba or Docker, and run them again.");
      System.exit(1);
    }
  }

  /// The major versions for tests of what differs between them, oldest first. The property
  /// `pagewise.versions` chooses the `newest` to be had, `all`, or by default the oldest and
  /// newest.
  public static List<Integer> versions() {
    String choice = System.getProperty("pagewise.versions", "ends");
    return switch (choice) {
      case "newest" -> List.of(latest().major);
      case "ends" -> Stream.of(firstOf(SUPPORTED).major, latest().major).distinct().toList();
      case "all" -> SUPPORTED;
      default ->
          throw new IllegalArgumentException(
              "pagewise.versions is " + choice + "; use newest, ends or all");
    };
  }

  /// The newest version to be had.
  public static Postgres latest() {
    return firstOf(SUPPORTED.reversed());
  }

  private static Postgres firstOf(List<Integer> majors) {
    return majors.stream()
        .flatMap(major -> find(major).stream())
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(explain(majors.getFirst())));
  }

  public static Postgres version(int major) {
    return find(major).orElseThrow(() -> new IllegalStateException(explain(major)));
  }

  /// The newest version with an extension that it does not ship, by its package on conda-forge.
  public static Postgres with(String extension) {
    int major = SUPPORTED.getLast();
    Path home = Folders.downloads().resolve("conda-" + extension);
    Folders.makeOnce(home, () -> CondaForge.install(home, "postgresql=" + major, extension));
    return new Postgres(major, ServerUser.prefix(), home.resolve("bin"));
  }

  private static synchronized Optional<Postgres> find(int major) {
    return FOUND.computeIfAbsent(
        major,
        _ -> {
          var installer = new Installer(major);
          FAILURES.put(major, installer.failures());
          return installer.install();
        });
  }

  private static synchronized String explain(int major) {
    return "Cannot get PostgreSQL "
        + major
        + ":\n  "
        + String.join("\n  ", FAILURES.getOrDefault(major, List.of()));
  }

  public int major() {
    return major;
  }

  /// The full version, such as `18.6`.
  public String release() {
    return release;
  }

  /// The folder of its programs.
  public Path programs() {
    return programs;
  }

  /// Whether it was built with an option, such as `icu`, `lz4` or `zstd`.
  public boolean builtWith(String option) {
    return command("pg_config", "--configure").run().contains("--with-" + option);
  }

  /// One of its programs, run as the server's user. Paths must lie in a [Folders#scratch] folder.
  public Command command(String program, String... arguments) {
    var words = new ArrayList<>(prefix);
    words.addAll(List.of("env", "TZ=UTC", "LC_ALL=C", "PGCLIENTENCODING=UTF8"));
    words.addAll(Locales.variables());
    words.add(programs.resolve(program).toString());
    words.addAll(List.of(arguments));
    return Command.of(words);
  }

  /// Makes a stopped cluster in a scratch folder: UTF-8, locale C, checksums, no autovacuum, and
  /// the trusted superuser `postgres`. `options` for initdb override these; `--no-data-checksums`
  /// works on every version.
  public PostgresServer initdb(String... options) {
    Path directory = Folders.scratch("data");
    var words =
        new ArrayList<>(
            List.of(
                "-D",
                directory.toString(),
                "-U",
                PostgresServer.SUPERUSER,
                "-A",
                "trust",
                "-E",
                "UTF8",
                "--locale=C",
                "--no-sync",
                "--data-checksums"));
    words.addAll(List.of(options));
    if (major < 18 && words.remove("--no-data-checksums")) {
      words.remove("--data-checksums");
    }
    command("initdb", words.toArray(String[]::new)).run();
    return on(directory)
        .set("max_prepared_transactions", "10")
        .set("max_locks_per_transaction", "4096")
        .set("max_connections", "40")
        .set("autovacuum", "off")
        .set("timezone", "UTC");
  }

  /// A stopped server on an existing directory, such as a [Folders#copy] or a base backup.
  public PostgresServer on(Path directory) {
    return new PostgresServer(this, directory);
  }

  @Override
  public String toString() {
    return "PostgreSQL " + release;
  }
}

package io.pagewise.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A cleanly shut down data directory, made once from a recipe and kept on disk under its hash.
///
///     Fixture shop = Fixture.named("shop").version(16).sql("CREATE TABLE ...").build();
///
/// Pagewise reads [#directory], which no query has touched. PostgreSQL answers from a copy, since
/// reading sets hint bits.
public final class Fixture {
  private static final Map<Path, PostgresServer> ORACLES = new ConcurrentHashMap<>();

  private final Postgres postgres;
  private final Path directory;

  private Fixture(Postgres postgres, Path directory) {
    this.postgres = postgres;
    this.directory = directory;
  }

  public static Recipe named(String name) {
    return new Recipe(name);
  }

  public Postgres postgres() {
    return postgres;
  }

  /// The pristine files, shared by all tests. Never change them.
  public Path directory() {
    return directory;
  }

  /// A private copy, to damage or to start a server on.
  public Path copy() {
    return Folders.copy(directory);
  }

  /// A running server on a copy, shared in this JVM. Do not write to it or stop it.
  public PostgresServer oracle() {
    return ORACLES.computeIfAbsent(directory, _ -> postgres.on(copy()).start());
  }

  @Override
  public String toString() {
    return String.valueOf(directory.getFileName());
  }

  /// How to make a fixture, starting from [Postgres#initdb] on the latest version. Steps run in the
  /// database `postgres`. The directory is moved, so tablespaces must be in place.
  public static final class Recipe {
    private final String name;
    private final List<String> initdbOptions = new ArrayList<>();
    private final Map<String, String> settings = new TreeMap<>();
    private final List<String> stepKeys = new ArrayList<>();
    private final List<Consumer<PostgresServer>> steps = new ArrayList<>();
    private @Nullable Postgres postgres;

    private Recipe(String name) {
      this.name = name;
    }

    public Recipe version(int major) {
      postgres = Postgres.version(major);
      return this;
    }

    /// See [Postgres#with].
    public Recipe with(String extension) {
      postgres = Postgres.with(extension);
      return this;
    }

    public Recipe initdb(String... options) {
      initdbOptions.addAll(List.of(options));
      return this;
    }

    public Recipe set(String setting, String value) {
      settings.put(setting, value);
      return this;
    }

    /// Adds a psql script, which runs in a session of its own.
    public Recipe sql(String script) {
      return step(script, server -> server.psql(script));
    }

    /// Adds any step. `key` stands for it in the hash, so it must change when the step does.
    public Recipe step(String key, Consumer<PostgresServer> step) {
      stepKeys.add(key);
      steps.add(step);
      return this;
    }

    /// Finds the fixture on disk, or makes it while other processes wait.
    public Fixture build() {
      Postgres chosen = postgres == null ? Postgres.latest() : postgres;
      String recipe = List.of(chosen.release(), initdbOptions, settings, stepKeys).toString();
      String hash = UUID.nameUUIDFromBytes(recipe.getBytes(UTF_8)).toString().substring(0, 13);
      Path target =
          Folders.dev().resolve("fixtures").resolve(name + "-" + chosen.major() + "-" + hash);
      Folders.makeOnce(target, () -> make(chosen, target));
      return new Fixture(chosen, target);
    }

    private void make(Postgres chosen, Path target) {
      try (PostgresServer server = chosen.initdb(initdbOptions.toArray(String[]::new))) {
        // Spare segments would be most of each copy.
        server.set("wal_recycle", "off");
        settings.forEach(server::set);
        server.start();
        steps.forEach(step -> step.accept(server));
        server.stop();
        Command.of("mv", server.directory().toString(), target.toString()).run();
      }
    }
  }
}

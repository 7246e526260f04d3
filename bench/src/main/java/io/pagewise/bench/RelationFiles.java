package io.pagewise.bench;

import io.pagewise.storage.DataDirectory;
import io.pagewise.storage.SourceOptions;
import io.pagewise.storage.catalog.Catalog;
import io.pagewise.storage.page.Fork;
import io.pagewise.testkit.Command;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.PostgresServer;
import java.nio.file.Path;

/// The files of a fixture's tables and indexes.
final class RelationFiles {
  private RelationFiles() {}

  /// The first segment of a relation in the schema `public`.
  static Path of(Fixture fixture, String name) {
    try (var directory = DataDirectory.open(SourceOptions.of(fixture.directory()))) {
      Catalog catalog = directory.catalog(PostgresServer.DATABASE);
      return fixture
          .directory()
          .resolve(catalog.fork(Tables.oid(catalog, name), Fork.MAIN).orElseThrow().path(0));
    }
  }

  /// Drops a file from the page cache, which works only while no process has it mapped.
  static void evict(Path file) {
    Command.of("dd", "if=" + file, "iflag=nocache", "count=0", "status=none").run();
  }
}

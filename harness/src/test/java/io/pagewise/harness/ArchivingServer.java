package io.pagewise.harness;

import io.pagewise.pages.SourceOptions;
import io.pagewise.testkit.Command;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.Postgres;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.testkit.repository.Polling;
import java.nio.file.Path;
import java.util.stream.Stream;

/// A running PostgreSQL, its WAL archive, and a base backup once one is taken.
public final class ArchivingServer implements AutoCloseable {
  private final Path archive = Folders.scratch("archive");
  private final PostgresServer server;
  private Path backup;

  public ArchivingServer(Postgres postgres) {
    server =
        postgres
            .initdb("--wal-segsize=1")
            .set("max_locks_per_transaction", "64")
            .set("track_commit_timestamp", "on")
            .archiveTo(archive)
            .start();
  }

  /// One on the newest version, whose backup follows a script.
  public static ArchivingServer after(String setup) {
    var made = new ArchivingServer(Postgres.latest());
    made.server.psql(setup);
    made.takeBackup();
    return made;
  }

  public PostgresServer server() {
    return server;
  }

  public Path archive() {
    return archive;
  }

  public Path backup() {
    return backup;
  }

  public Path takeBackup() {
    backup = server.baseBackup();
    return backup;
  }

  /// Runs statements as one transaction, and returns its id.
  public long commit(String sql) {
    return Long.parseLong(
        server
            .psql("BEGIN;\n" + sql + ";\nSELECT txid_current(); COMMIT")
            .lines()
            .toList()
            .getLast());
  }

  /// The source, once the archive has all that has been written.
  public SourceOptions source() {
    Polling.untilArchived(server);
    return SourceOptions.of(backup).withWalDirectory(archive);
  }

  /// Serves that source, with the column cache on.
  public TestServer serve() {
    return TestServer.start(source(), TestServer.engine(2, 512L << 20, 64L << 20));
  }

  /// Runs a command of Pagewise on that source.
  public Command.Result pagewise(String... arguments) {
    source();
    return InProcess.pagewise(
        Stream.concat(
                Stream.of(arguments),
                Stream.of("-D", backup.toString(), "--wal-dir", archive.toString()))
            .toArray(String[]::new));
  }

  @Override
  public void close() {
    server.close();
  }
}

package io.pagewise.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/// A server's life under [Traffic], and what is left of it: backups, a WAL archive, a standby, and
/// the image of a crash. Each version's is made once in a JVM. Do not change its folders.
///
/// @param backup a plain backup, taken under traffic
/// @param tarBackup another, in tar format
/// @param standby a stopped standby
/// @param standbyBackup a plain backup of that standby
/// @param crashImage the server's own directory after a crash under traffic
/// @param times moments after the end of `backup`, all within the archive
/// @param positions likewise, as `--until-lsn` takes them
public record BackupHistory(
    Postgres postgres,
    Path backup,
    Path tarBackup,
    Path archive,
    Path standby,
    Path standbyBackup,
    Path crashImage,
    List<Instant> times,
    List<String> positions) {
  private static final Map<Integer, BackupHistory> MADE = new HashMap<>();
  private static final int PHASE = 100;

  public static synchronized BackupHistory of(int major) {
    return MADE.computeIfAbsent(major, _ -> make(Postgres.version(major)));
  }

  /// Lets PostgreSQL recover a copy of a directory, and returns it running and promoted. No session
  /// has touched it.
  ///
  /// @param settings names and values in turn; with any, the archive is used
  public PostgresServer recover(Path directory, String... settings) {
    PostgresServer server =
        postgres
            .on(Folders.copy(directory))
            .set("archive_mode", "off")
            .set("hot_standby", "off")
            .set("shared_buffers", "32MB");
    try {
      boolean wasStandby = Files.deleteIfExists(server.directory().resolve("standby.signal"));
      if (wasStandby || settings.length > 0) {
        Files.createFile(server.directory().resolve("recovery.signal"));
        server
            .set("restore_command", settings.length > 0 ? "cp " + archive + "/%f %p" : "false")
            .set("recovery_target_action", "promote");
      }
      for (int i = 0; i < settings.length; i += 2) {
        server.set(settings[i], settings[i + 1]);
      }
      server.start();
      while (!Files.readString(server.directory().resolve("postmaster.pid")).contains("\nready")) {
        Thread.sleep(10);
      }
      return server;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("recovery failed:\n" + server.log(), e);
    }
  }

  /// A time as `recovery_target_time` takes it.
  public static String format(Instant time) {
    return time.toString().replace("T", " ").replace("Z", "+00");
  }

  private static BackupHistory make(Postgres postgres) {
    Path archive = Folders.scratch("archive");
    PostgresServer server = configure(postgres, archive).start();
    server.psql(Traffic.SCHEMA);
    server.psql("BEGIN; INSERT INTO ledger VALUES (1000000); PREPARE TRANSACTION 'before_backup'");
    List<Instant> times = new ArrayList<>();
    List<String> positions = new ArrayList<>();
    try (var traffic = new Traffic(server, Long.getLong("pagewise.seed", postgres.major()))) {
      PostgresServer standby =
          postgres
              .on(
                  traffic.during(
                      PHASE,
                      () ->
                          server.baseBackup(
                              "--write-recovery-conf", "--create-slot", "--slot=standby")))
              .set("archive_mode", "off")
              .start();
      Path backup = traffic.during(PHASE, server::baseBackup);
      // Before version 16, the tar format leaves out in-place tablespaces, so this comes first.
      Path tarBackup = traffic.during(PHASE, () -> server.baseBackup("--format=tar"));
      for (String script : rareEvents(postgres)) {
        traffic.during(PHASE, () -> server.psql(script));
        times.add(
            OffsetDateTime.parse(server.psql("SELECT to_json(clock_timestamp()) #>> '{}'").strip())
                .toInstant());
        positions.add(server.psql("SELECT pg_current_wal_insert_lsn()").strip());
      }

      Path standbyBackup = traffic.during(PHASE, standby::baseBackup);
      standby.stop();
      awaitArchiving(server, archive);
      traffic.crashAfter(PHASE);
      dropUnfinishedCopies(archive);
      return new BackupHistory(
          postgres,
          backup,
          tarBackup,
          archive,
          standby.directory(),
          standbyBackup,
          server.directory(),
          times,
          positions);
    }
  }

  /// Few buffers make pages reach the files at all times. The versions differ in checksums and in
  /// the compression of page images, so that together they cover each.
  private static PostgresServer configure(Postgres postgres, Path archive) {
    String compression =
        switch (postgres.major()) {
          case 16 -> "off";
          case 17 -> postgres.builtWith("lz4") ? "lz4" : "on";
          case 18 -> postgres.builtWith("zstd") ? "zstd" : "on";
          default -> "on";
        };
    return postgres
        .initdb(
            "--wal-segsize=1", postgres.major() == 16 ? "--no-data-checksums" : "--data-checksums")
        .set("shared_buffers", "2MB")
        .set("allow_in_place_tablespaces", "on")
        .set("max_locks_per_transaction", "64")
        .set("wal_compression", compression)
        .set("wal_keep_size", "4MB")
        .archiveTo(archive);
  }

  private static List<String> rareEvents(Postgres postgres) {
    String fileCopy = postgres.major() >= 15 ? " STRATEGY file_copy" : "";
    return List.of(
        """
        COMMIT PREPARED 'before_backup';
        CREATE DATABASE seed;
        \\c seed
        CREATE TABLE planted AS SELECT generate_series(1, 1000) AS n;
        \\c postgres
        CREATE DATABASE grown TEMPLATE seed%s;
        \\c seed
        DELETE FROM planted WHERE n > 10;
        \\c grown
        DELETE FROM planted WHERE n < 10;
        """
            .formatted(fileCopy),
        """
        CREATE TABLESPACE late LOCATION '';
        ALTER TABLE documents SET TABLESPACE late;
        CREATE UNLOGGED TABLE fleeting AS SELECT 1 AS n;
        CREATE INDEX ON fleeting (n);
        BEGIN; INSERT INTO ledger VALUES (2000000); PREPARE TRANSACTION 'never_ends';
        \\c grown
        VACUUM FULL pg_class, pg_database;
        """,
        """
        DROP DATABASE seed;
        ALTER DATABASE grown SET TABLESPACE late;
        CLUSTER accounts USING accounts_pkey;
        """);
  }

  private static void awaitArchiving(PostgresServer server, Path archive) {
    Path segment =
        archive.resolve(server.psql("SELECT pg_walfile_name(pg_switch_wal() - 1)").strip());
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
    while (!Files.exists(segment)) {
      if (System.nanoTime() > deadline) {
        throw new IllegalStateException("WAL is not archived:\n" + server.log());
      }
      server.psql("SELECT pg_sleep(0.02)");
    }
  }

  private static void dropUnfinishedCopies(Path archive) {
    archive.resolve("copying").toFile().delete();
  }
}

package io.pagewise.pages.recovery;

import static io.pagewise.pages.Refusals.assertFails;
import static io.pagewise.pages.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import io.pagewise.pages.History;
import io.pagewise.pages.Pages;
import io.pagewise.pages.Snapshot;
import io.pagewise.pages.SourceOptions;
import io.pagewise.source.file.Progress;
import io.pagewise.testkit.FileEdits;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.Postgres;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.memory.Bytes;
import io.pagewise.types.value.Lsn;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Where replay stops, and what it refuses. The table gains row `n` in the `n`th segment of the
/// archive after the backup.
final class RecoveryTest {
  private static final int ROWS = 6;
  private static final int SEGMENT_SIZE = 1 << 20;
  private static final Postgres POSTGRES = Postgres.latest();

  /// For each row: where its insert record starts, and a time just after it committed.
  private static final List<Long> INSERTS = new ArrayList<>();

  private static final List<Instant> TIMES = new ArrayList<>();

  private static final List<Path> TARS = new ArrayList<>();
  private static Path archive;
  private static Path backup;
  private static Path backupWithoutWal;
  private static Path coldCopy;
  private static Path crashImage;
  private static long lastInsert;

  @BeforeAll
  static void liveAndCrash() {
    archive = Folders.scratch("archive");
    PostgresServer server =
        POSTGRES
            .initdb("--wal-segsize=1")
            .set("wal_keep_size", "64MB")
            .set("archive_mode", "on")
            .set("archive_command", "cp %p " + archive)
            .start();
    server.psql("CREATE TABLE t (n int); INSERT INTO t VALUES (0)");
    server.stop();
    coldCopy = Folders.copy(server.directory());
    server.start();
    for (String method : List.of("gzip", "lz4", "zstd")) {
      if (method.equals("gzip") || POSTGRES.builtWith(method)) {
        TARS.add(
            server.baseBackup(
                "--format=tar", "--compress=" + (POSTGRES.major() < 15 ? "" : method + ":") + 1));
      }
    }
    backupWithoutWal = server.baseBackup("--wal-method=none");
    backup = server.baseBackup();
    for (int n = 1; n <= ROWS; n++) {
      INSERTS.add(insert(server, n));
      TIMES.add(Instant.now());
      server.psql(
          "SELECT pg_logical_emit_message(false, 'padding', repeat('x', 30000)); SELECT pg_switch_wal()");
    }
    // A clean stop waits for the archiver.
    server.stop();
    server.set("archive_mode", "off").start();
    insert(server, ROWS + 1);
    lastInsert = insert(server, ROWS + 2);
    server.crash();
    crashImage = server.directory();
  }

  private static long insert(PostgresServer server, int n) {
    return Lsn.parse(
        server
            .psql("SELECT pg_current_wal_insert_lsn(); INSERT INTO t VALUES (" + n + ")")
            .strip());
  }

  @Test
  void targetsShowTheRowsOfTheirMoment() {
    assertRows(SourceOptions.of(backup), 0);
    assertRows(with(archive), ROWS);
    assertRows(with(archive).until(TIMES.get(1)), 2);
    assertRows(with(archive).untilLsn(INSERTS.get(3)), 3);
    assertRows(SourceOptions.of(backupWithoutWal).withWalDirectory(archive), ROWS);
    assertRows(SourceOptions.of(coldCopy).withWalDirectory(archive).until(TIMES.get(0)), 1);
  }

  @Test
  void everyPointOfTheReportedRangeCanBeReached() {
    try (var early = History.open(with(archive).until(TIMES.get(0)));
        var whole = History.open(with(archive))) {
      Recovered range = early.latest().recovered().orElseThrow();
      assertThat(range.latest().position())
          .isEqualTo(whole.latest().recovered().orElseThrow().current().position());
      assertThat(early.latest().describe())
          .contains(
              "base backup",
              "replayed to " + range.current(),
              "reachable from " + range.earliest());
      assertThat(early.latest().identity()).isNotEqualTo(whole.latest().identity());
      assertRows(with(archive).untilLsn(range.earliest().position()), 0);
      assertRows(with(archive).untilLsn(range.latest().position()), ROWS);
    }
  }

  @Test
  void refusesTargetsOutOfRange() throws IOException {
    long start =
        Lsn.parse(Files.readAllLines(backup.resolve("backup_label")).getFirst().split(" ", -1)[3]);
    SqlState state = SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
    assertRefused(with(archive).untilLsn(start), state, "before the data becomes consistent");
    assertRefused(with(archive).until(Instant.EPOCH), state, "before the data becomes consistent");
    assertRefused(
        with(archive).until(TIMES.getLast().plusSeconds(3600)), state, "past the end of WAL");
    assertRefused(with(archive).untilLsn(1L << 40), state, "past the end of WAL");
    assertRefused(
        SourceOptions.of(crashImage).untilLsn(lastInsert),
        state,
        "before the data becomes consistent");
    assertRefused(
        with(archive).untilLsn(1L).until(Instant.EPOCH),
        SqlState.INVALID_PARAMETER_VALUE,
        "only one");
  }

  @Test
  void refusesABackupWhoseWalEndsTooEarly() throws IOException {
    assertRefused(
        backupWithoutWal,
        SqlState.UNDEFINED_FILE,
        "before the data is consistent",
        "segment 00000001",
        "--wal-dir");
    Path copy = Folders.copy(backup);
    long end;
    try (var history = History.open(SourceOptions.of(copy))) {
      Snapshot snapshot = history.latest();
      end = snapshot.recovered().orElseThrow().earliest().position();
    }
    FileEdits.flip(segment(copy.resolve("pg_wal"), end), end % SEGMENT_SIZE + 21);
    assertRefused(copy, SqlState.DATA_CORRUPTED, "before the data is consistent", Lsn.format(end));
    Files.writeString(copy.resolve("backup_label"), "START WAL");
    assertRefused(copy, SqlState.DATA_CORRUPTED, "backup_label");
  }

  @Test
  void refusesGapsAndDamageInTheArchiveUnlessTheTargetComesFirst() throws IOException {
    Path copy = Folders.copy(archive);
    Path last = segment(copy, INSERTS.getLast());
    Path third = segment(copy, INSERTS.get(2));
    Files.deleteIfExists(segment(copy, INSERTS.getLast() + SEGMENT_SIZE));
    FileEdits.flip(last, INSERTS.getLast() % SEGMENT_SIZE + 30);
    assertRefused(with(copy), SqlState.DATA_CORRUPTED, last.getFileName().toString(), "checksum");
    FileEdits.truncate(third, 8192);
    assertRefused(with(copy), SqlState.DATA_CORRUPTED, third.getFileName().toString(), "truncated");
    Files.delete(third);
    assertRefused(
        with(copy), SqlState.UNDEFINED_FILE, "gap", third.getFileName().toString(), "--until-lsn");
    assertRows(with(copy).until(TIMES.get(0)), 1);
  }

  @Test
  void refusesTheWalOfAnotherCluster() {
    assertRefused(
        with(POSTGRES.initdb().directory().resolve("pg_wal")),
        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
        "another cluster");
  }

  @Test
  void refusesUnknownRecords() {
    Path copy = Folders.copy(archive);
    setResourceManager(copy, INSERTS.get(1), 99);
    assertRefused(
        with(copy), SqlState.FEATURE_NOT_SUPPORTED, Lsn.format(INSERTS.get(1)), "--until-lsn");
    setResourceManager(copy, INSERTS.get(1), 200);
    try (var history = History.open(with(copy))) {
      Snapshot snapshot = history.latest();
      assertFails(
          () -> Pages.firstColumn(snapshot, "t"),
          SqlState.FEATURE_NOT_SUPPORTED,
          "table \"t\"",
          Lsn.format(INSERTS.get(1)));
    }
  }

  @Test
  void tornLastRecordIsTheEndOfACrashImage() {
    assertRows(SourceOptions.of(crashImage), ROWS + 2);
    Path copy = Folders.copy(crashImage);
    FileEdits.write(
        segment(copy.resolve("pg_wal"), lastInsert), lastInsert % SEGMENT_SIZE + 30, new byte[200]);
    assertRows(SourceOptions.of(copy), ROWS + 1);
  }

  @Test
  void pagesNewerThanTheWalAreRefused() throws IOException {
    Path mixed = Folders.copy(backup);
    String path;
    try (var history = History.open(SourceOptions.of(mixed))) {
      Snapshot snapshot = history.latest();
      path = snapshot.catalog("postgres").path(Pages.oid(snapshot, "t"));
    }
    Files.write(mixed.resolve(path), Files.readAllBytes(crashImage.resolve(path)));
    try (var history = History.open(SourceOptions.of(mixed))) {
      Snapshot snapshot = history.latest();
      assertFails(
          () -> Pages.firstColumn(snapshot, "t"),
          SqlState.DATA_CORRUPTED,
          "not copied at one instant");
    }
  }

  @Test
  void readsCompressedArchivesAndLeavesNothingBehind(@TempDir Path packed, @TempDir Path temporary)
      throws IOException {
    for (int i = 0; i < ROWS; i++) {
      Path segment = segment(archive, INSERTS.get(i));
      OutputStream file =
          Files.newOutputStream(
              packed.resolve(segment.getFileName() + List.of(".gz", ".lz4", ".zst").get(i % 3)));
      try (OutputStream out =
          i % 3 == 0
              ? new GZIPOutputStream(file)
              : i % 3 == 1 ? new LZ4FrameOutputStream(file) : new ZstdOutputStream(file)) {
        Files.copy(segment, out);
      }
    }
    Map<Path, String> before = FileEdits.fingerprint(backup);
    assertRows(with(packed).withTempDirectory(temporary), ROWS);
    assertThat(temporary).isEmptyDirectory();
    assertThat(FileEdits.fingerprint(backup)).isEqualTo(before);
  }

  @Test
  void anUnfinishedSegmentMayGoOnChanging() throws IOException {
    Path copy = Folders.copy(archive);
    Files.deleteIfExists(segment(copy, INSERTS.getLast() + SEGMENT_SIZE));
    Path last = segment(copy, INSERTS.getLast());
    Path partial = Files.move(last, Path.of(last + ".partial"));
    try (var history = History.open(with(copy))) {
      Snapshot snapshot = history.latest();
      Files.move(partial, last);
      snapshot.history().checkUnchanged();
      assertThat(Pages.firstColumn(snapshot, "t")).hasSize(ROWS + 1);
    }
  }

  @Test
  @Tag("slow")
  void unpacksCompressedTarsWithProgress(@TempDir Path temporary) throws IOException {
    for (Path tars : TARS) {
      List<String> finished = new ArrayList<>();
      Progress progress = (task, done, total) -> finished.add(done == total ? task : "");
      assertRows(
          SourceOptions.of(tars)
              .withWalDirectory(archive)
              .until(TIMES.get(2))
              .withTempDirectory(temporary)
              .withProgress(progress),
          3);
      assertThat(finished).anyMatch(task -> task.startsWith("Unpacking base.tar."));
    }
    Path cut = Folders.copy(TARS.getFirst());
    FileEdits.truncate(cut.resolve("base.tar.gz"), 100_000);
    assertRefused(
        SourceOptions.of(cut).withTempDirectory(temporary), SqlState.DATA_CORRUPTED, "base.tar.gz");
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void followsTheNewestTimeline() throws IOException {
    Path branched = Folders.copy(archive);
    PostgresServer restored =
        POSTGRES
            .on(Folders.copy(backup))
            .set("restore_command", "cp " + archive + "/%f %p")
            .set("archive_command", "cp %p " + branched)
            .set("recovery_target_lsn", Lsn.format(INSERTS.get(2)))
            .set("recovery_target_action", "promote");
    Files.createFile(restored.directory().resolve("recovery.signal"));
    restored
        .start()
        .psql("DO $$BEGIN WHILE pg_is_in_recovery() LOOP PERFORM pg_sleep(0.01); END LOOP; END$$");
    restored.psql("INSERT INTO t VALUES (3); SELECT pg_switch_wal(); INSERT INTO t VALUES (4)");
    restored.stop();
    assertRows(with(branched), 4);
    assertRows(with(branched).until(TIMES.get(0)), 1);
    // This image ran on past the branch, so the new timeline is not its future.
    assertRows(SourceOptions.of(crashImage).withWalDirectory(branched), ROWS + 2);

    // An open history keeps to its own, since a trial restore makes a new timeline too.
    assertKeepsItsTimeline(branched, 2);
    assertKeepsItsTimeline(branched, ROWS);
  }

  /// Opens the archive up to the segment of row `first`, and then takes in all of a later one.
  private static void assertKeepsItsTimeline(Path later, int first) throws IOException {
    Path growing = Folders.scratch("growing");
    for (long insert : INSERTS.subList(0, first)) {
      Files.copy(segment(archive, insert), segment(growing, insert));
    }
    try (var history = History.open(with(growing));
        Stream<Path> files = Files.list(later)) {
      Snapshot before = history.latest();
      for (Path file : files.toList()) {
        if (!Files.exists(growing.resolve(file.getFileName()))) {
          Files.copy(file, growing.resolve(file.getFileName()));
        }
      }
      history.catchUp();
      assertThat(Pages.firstColumn(history.latest(), "t")).hasSize(ROWS + 1);
      assertThat(history.newerTimeline()).contains(2);
      assertThat(Pages.firstColumn(before, "t")).hasSize(first + 1);
    }
  }

  @Test
  void refusesWalWrittenAtTheMinimalLevel() {
    PostgresServer server =
        POSTGRES
            .on(Folders.copy(coldCopy))
            .set("archive_mode", "off")
            .set("wal_level", "minimal")
            .set("max_wal_senders", "0")
            .start();
    server.psql("BEGIN; TRUNCATE t; INSERT INTO t VALUES (0), (1); COMMIT");
    server.crash();
    assertRefused(
        SourceOptions.of(coldCopy).withWalDirectory(server.directory().resolve("pg_wal")),
        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
        "wal_level = minimal");
    // The server's own files have what its WAL left out.
    assertRows(SourceOptions.of(server.directory()), 1);
  }

  @Test
  void skipsARecordThatACrashCutAndALaterOneReplaced() throws IOException {
    PostgresServer server = POSTGRES.on(Folders.copy(coldCopy)).set("archive_mode", "off").start();
    long end =
        Lsn.parse(
            server
                .psql("SELECT pg_logical_emit_message(true, 'long', repeat('x', 2500000))")
                .strip());
    server.crash();
    Path wal = server.directory().resolve("pg_wal");
    Files.delete(segment(wal, end));
    insert(server.start(), 1);
    server.crash();
    assertRows(SourceOptions.of(coldCopy).withWalDirectory(wal), 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "all"})
  void replaysOntoStoredPagesWithoutFullPageWrites(String consistencyChecking) {
    PostgresServer server =
        POSTGRES
            .on(Folders.copy(coldCopy))
            .set("archive_mode", "off")
            .set("full_page_writes", "off")
            .set("shared_buffers", "256kB")
            .set("wal_consistency_checking", consistencyChecking)
            .start();
    // The scan pushes the changed pages out to their file, ahead of the checkpoint.
    server.psql(
        "INSERT INTO t SELECT generate_series(1, 300); DELETE FROM t WHERE n > 100; SELECT count(*) FROM pg_proc, pg_am; DELETE FROM t WHERE n > 50");
    server.crash();
    assertRows(SourceOptions.of(server.directory()), 50);
  }

  @Test
  void refusesAnIncrementalBackupWithoutItsParent() throws IOException {
    Path copy = Folders.copy(backup);
    Files.writeString(
        copy.resolve("backup_label"),
        "INCREMENTAL FROM LSN: 0/1000028\nINCREMENTAL FROM TLI: 1\n",
        StandardOpenOption.APPEND);
    Files.deleteIfExists(copy.resolve("backup_manifest"));
    assertRefused(copy, SqlState.UNDEFINED_FILE, "incremental", "0/1000028 on timeline 1");
  }

  private static SourceOptions with(Path walDirectory) {
    return SourceOptions.of(backup).withWalDirectory(walDirectory);
  }

  private static void assertRows(SourceOptions options, int last) {
    try (var history = History.open(options)) {
      Snapshot snapshot = history.latest();
      assertThat(Pages.firstColumn(snapshot, "t"))
          .as(snapshot.describe())
          .isEqualTo(IntStream.rangeClosed(0, last).boxed().toList());
    }
  }

  private static Path segment(Path folder, long position) {
    return folder.resolve("00000001%016X".formatted(position / SEGMENT_SIZE));
  }

  private static void setResourceManager(Path folder, long position, int number) {
    Path segment = segment(folder, position);
    byte[] record =
        FileEdits.read(
            segment,
            position % SEGMENT_SIZE,
            Bytes.i32(FileEdits.read(segment, position % SEGMENT_SIZE, 4), 0));
    record[17] = (byte) number;
    var crc = new CRC32C();
    crc.update(record, 24, record.length - 24);
    crc.update(record, 0, 20);
    Bytes.put32(record, 20, (int) crc.getValue());
    FileEdits.write(segment, position % SEGMENT_SIZE, record);
  }
}

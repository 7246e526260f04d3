package io.pagewise.pages;

import static io.pagewise.pages.Refusals.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.page.PageRun;
import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.pages.recovery.Recovered;
import io.pagewise.testkit.BackupHistory;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.Postgres;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.Lsn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Many snapshots of one history, and a history that grows.
@Tag("slow")
final class HistoryTest {
  private static final SqlState UNREACHABLE = SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
  private static final int PUBLIC = 2200;
  private static final int SEGMENT_SIZE = 1 << 20;

  private record Expected(Snapshot snapshot, Path recovered) {}

  static List<Integer> versions() {
    return Postgres.versions();
  }

  @ParameterizedTest
  @MethodSource("versions")
  void snapshotsOpenAtOnceHaveThePagesOfPostgresRecovery(int major) {
    BackupHistory life = BackupHistory.of(major);
    try (History history = History.open(archived(life))) {
      List<Expected> points = new ArrayList<>();
      for (String lsn : life.positions()) {
        points.add(
            new Expected(
                history.at(new HistoryPoint.Position(Lsn.parse(lsn))),
                recover(life, "recovery_target_lsn", lsn)));
      }
      Instant time = life.times().getFirst();
      points.add(
          new Expected(
              history.at(new HistoryPoint.Time(time)),
              recover(life, "recovery_target_time", BackupHistory.format(time))));
      Collections.shuffle(points, new Random(major));
      for (Expected point : points) {
        assertSameAs(point.snapshot(), SourceOptions.of(point.recovered()));
      }
    }
  }

  @Test
  void aPointStopsWhereTheSameBoundDoes() {
    SourceOptions options = archived(latest());
    var random = new Random(Long.getLong("pagewise.seed", 1));
    try (History history = History.open(options)) {
      Recovered range = history.latest().recovered().orElseThrow();
      long nanos = Duration.between(range.earliest().time(), range.latest().time()).toNanos();
      for (int round = 0; round < 8; round++) {
        long lsn = random.nextLong(range.earliest().position(), range.latest().position());
        assertSameAs(history.at(new HistoryPoint.Position(lsn)), options.untilLsn(lsn));
        Instant time = range.earliest().time().plusNanos(random.nextLong(nanos));
        assertSameAs(history.at(new HistoryPoint.Time(time)), options.until(time));
      }
    }
  }

  @Test
  void refusesPointsOutOfRange() {
    BackupHistory life = latest();
    var bound = new HistoryPoint.Time(life.times().get(1));
    try (History whole = History.open(archived(life));
        History bounded = History.open(archived(life).until(bound.time()))) {
      long earliest = whole.latest().recovered().orElseThrow().earliest().position();
      assertThat(whole.at(new HistoryPoint.Position(earliest)).position()).isEqualTo(earliest);
      for (HistoryPoint early :
          List.of(
              new HistoryPoint.Position(earliest - 4096), new HistoryPoint.Time(Instant.EPOCH))) {
        assertFails(() -> whole.at(early), UNREACHABLE, "before the data becomes consistent");
      }
      for (HistoryPoint late :
          List.of(new HistoryPoint.Position(-1), new HistoryPoint.Time(Instant.MAX))) {
        assertFails(() -> whole.at(late), UNREACHABLE, "past the end of WAL");
      }

      assertThat(bounded.catchUp()).isFalse();
      assertThat(bounded.at(bound)).isSameAs(bounded.latest());
      for (HistoryPoint beyond :
          List.of(
              new HistoryPoint.Position(bounded.latest().position() + 1),
              new HistoryPoint.Time(life.times().getLast()))) {
        assertFails(() -> bounded.at(beyond), UNREACHABLE, "told to stop", "--until-time");
      }
    }
  }

  @Test
  void aCleanDirectoryHasOnePoint() {
    try (History history = History.open(SourceOptions.of(Postgres.latest().initdb().directory()))) {
      long only = history.latest().position();
      assertThat(history.catchUp()).isFalse();
      assertThat(history.at(new HistoryPoint.Position(only)).recovered()).isEmpty();
      assertFails(() -> history.at(new HistoryPoint.Position(only - 8)), UNREACHABLE, "before");
      assertFails(() -> history.at(new HistoryPoint.Position(only + 8)), UNREACHABLE, "past");
    }
  }

  @Test
  void snapshotsShareARebuiltPageUntilItChanges() {
    try (History history = History.open(archived(latest()))) {
      Snapshot last = history.latest();
      Snapshot early = history.at(new HistoryPoint.Time(latest().times().get(1)));
      assertThat(firstPage(early.catalog("postgres"), "accounts"))
          .isNotEqualTo(firstPage(last.catalog("postgres"), "accounts"));
      // WAL made this table, and it was last written before both points.
      Snapshot earlier = history.at(new HistoryPoint.Time(latest().times().getFirst()));
      assertThat(firstPage(earlier.catalog("seed"), "planted"))
          .isEqualTo(firstPage(early.catalog("seed"), "planted"));
    }
  }

  @Test
  void laterWalExtendsAHistoryAndChangesNoSnapshot(@TempDir Path archive) throws IOException {
    BackupHistory life = latest();
    try (History history = openWithNewArchive(life, archive)) {
      List<Snapshot> taken = new ArrayList<>(List.of(history.latest()));
      assertThat(history.catchUp()).isFalse();
      List<Integer> ledger = Pages.firstColumn(history.latest(), "ledger");
      for (Path segment : segmentsAfterBackup(life)) {
        // As pg_receivewal does: some of it under another name, and then the whole.
        Path partial = archive.resolve(segment.getFileName() + ".partial");
        byte[] half = Files.readAllBytes(segment);
        Arrays.fill(half, SEGMENT_SIZE / 2, SEGMENT_SIZE, (byte) 0);
        Files.write(partial, half);
        history.catchUp();
        Snapshot midway = history.latest();
        Files.delete(partial);
        Files.copy(segment, archive.resolve(segment.getFileName()));
        var reading = CompletableFuture.supplyAsync(() -> Pages.firstColumn(midway, "ledger"));
        assertThat(history.catchUp()).isEqualTo(history.latest() != midway);
        assertThat(reading.join()).isEqualTo(Pages.firstColumn(midway, "ledger"));
        taken.add(midway);
      }
      assertThat(taken.stream().map(Snapshot::position).distinct()).hasSizeGreaterThan(3);
      assertThat(Pages.firstColumn(taken.getFirst(), "ledger")).isEqualTo(ledger);
      assertSameAs(history.latest(), archived(life));
      for (int i = 0; i < taken.size(); i += taken.size() / 3) {
        assertSameAs(taken.get(i), archived(life).untilLsn(taken.get(i).position()));
      }
    }
  }

  @Test
  void theArchiveCompletesASegmentThatTheBackupCaughtTheStartOf(@TempDir Path archive)
      throws IOException {
    BackupHistory life = latest();
    Path backup = Folders.copy(life.backup());
    for (Path segment : segmentsIn(backup.resolve("pg_wal"))) {
      Path whole = life.archive().resolve(segment.getFileName());
      Files.copy(whole, archive.resolve(segment.getFileName()));
    }
    List<Path> later = segmentsAfterBackup(life);
    byte[] start = Files.readAllBytes(later.getFirst());
    Arrays.fill(start, SEGMENT_SIZE / 8, SEGMENT_SIZE, (byte) 0);
    Files.write(backup.resolve("pg_wal").resolve(later.getFirst().getFileName()), start);
    try (History history = History.open(SourceOptions.of(backup).withWalDirectory(archive))) {
      for (Path segment : later) {
        Files.copy(segment, archive.resolve(segment.getFileName()));
      }
      assertThat(history.catchUp()).isTrue();
      assertSameAs(history.latest(), archived(life));
    }
  }

  @Test
  void aGapIsReportedAndWhatPrecedesItIsKept(@TempDir Path archive) throws IOException {
    BackupHistory life = latest();
    try (History history = openWithNewArchive(life, archive)) {
      Snapshot first = history.latest();
      List<Path> segments = segmentsAfterBackup(life);
      Path late = segments.get(2);
      for (Path segment : segments) {
        if (!segment.equals(late)) {
          Files.copy(segment, archive.resolve(segment.getFileName()));
        }
      }
      assertFails(history::catchUp, SqlState.UNDEFINED_FILE, "gap", late.getFileName().toString());
      Snapshot beforeGap = history.latest();
      assertThat(beforeGap.position()).isGreaterThan(first.position());

      Path read = archive.resolve(segments.get(1).getFileName());
      Path aside = Files.move(read, Folders.scratch("aside").resolve("segment"));
      assertFails(history::catchUp, SqlState.UNDEFINED_FILE, "no longer there");
      Files.move(aside, read);

      Files.copy(late, archive.resolve(late.getFileName()));
      assertThat(history.catchUp()).isTrue();
      assertSameAs(history.latest(), archived(life));
      assertSameAs(beforeGap, archived(life).untilLsn(beforeGap.position()));
    }
  }

  private static BackupHistory latest() {
    return BackupHistory.of(Postgres.latest().major());
  }

  private static SourceOptions archived(BackupHistory life) {
    return SourceOptions.of(life.backup()).withWalDirectory(life.archive());
  }

  /// Starts an archive with the backup's segments, and opens the backup with it. They are taken
  /// whole, since a backup under traffic may have caught the beginning of one more.
  private static History openWithNewArchive(BackupHistory life, Path archive) throws IOException {
    for (Path segment : segmentsIn(life.backup().resolve("pg_wal"))) {
      Files.copy(
          life.archive().resolve(segment.getFileName()), archive.resolve(segment.getFileName()));
    }
    return History.open(SourceOptions.of(life.backup()).withWalDirectory(archive));
  }

  private static Path recover(BackupHistory life, String setting, String value) {
    PostgresServer server = life.recover(life.backup(), setting, value);
    server.stop();
    return server.directory();
  }

  private static List<Path> segmentsAfterBackup(BackupHistory life) throws IOException {
    Path last = segmentsIn(life.backup().resolve("pg_wal")).getLast().getFileName();
    return segmentsIn(life.archive()).stream()
        .filter(file -> file.getFileName().compareTo(last) > 0)
        .toList();
  }

  private static List<Path> segmentsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.getFileName().toString().matches("\\p{XDigit}{24}"))
          .sorted()
          .toList();
    }
  }

  private static long firstPage(Catalog catalog, String table) {
    int oid = catalog.findRelation(PUBLIC, table).orElseThrow().oid();
    try (PageRun page = catalog.heap(oid).read(0, 1)) {
      return page.address();
    }
  }

  private static void assertSameAs(Snapshot actual, SourceOptions options) {
    try (History expected = History.open(options)) {
      if (options.request().walLocation() != null) {
        assertThat(actual.recovered().orElseThrow().current())
            .isEqualTo(expected.latest().recovered().orElseThrow().current());
      }
      Pages.assertSame(actual, expected.latest());
    }
  }
}

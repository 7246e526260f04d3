package io.pagewise.pages.repository;

import static java.util.Objects.requireNonNullElse;

import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.pages.recovery.Moment;
import io.pagewise.pages.wal.TimelineHistories;
import io.pagewise.source.archive.WalArchive;
import io.pagewise.source.archive.WalFileNames;
import io.pagewise.source.backup.OpenSource;
import io.pagewise.source.repository.BackupInfo;
import io.pagewise.source.repository.Repository;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// The backups from which a point may be reached, best first, and the timeline to follow.
///
/// @param timeline null to follow the newest that descends from the backup
public record BackupChoice(List<BackupInfo> candidates, @Nullable Integer timeline) {
  private static final String SEE = "\"pagewise backups\" lists the backups and timelines.";

  /// @param label the backup that was asked for, if any
  /// @param timeline the timeline that was asked for, if any
  public static BackupChoice of(
      OpenSource source, HistoryPoint point, @Nullable String label, @Nullable Integer timeline) {
    Repository repository = source.repository().orElseThrow();
    List<BackupInfo> backups = repository.backups();
    if (label != null) {
      return new BackupChoice(List.of(named(repository, backups, label)), timeline);
    }
    BackupChoice oldest = null;
    for (List<BackupInfo> cluster : clusters(backups).reversed()) {
      BackupChoice line = onLine(source, cluster, timeline);
      List<BackupInfo> earlier =
          line.candidates.stream().filter(backup -> endsBy(backup, point)).toList();
      if (!earlier.isEmpty()) {
        return new BackupChoice(earlier, line.timeline);
      }
      // A tool notes a backup's end some time after the data became consistent.
      oldest =
          line.candidates.isEmpty()
              ? oldest
              : new BackupChoice(List.of(line.candidates.getLast()), line.timeline);
    }
    if (oldest == null) {
      throw none(repository, backups, timeline);
    }
    return oldest;
  }

  /// The online backups of one's cluster that lead to a timeline. Newest first.
  public static List<BackupInfo> lineOf(OpenSource source, BackupInfo member, int timeline) {
    return clusters(source.repository().orElseThrow().backups()).stream()
        .filter(cluster -> cluster.getFirst().systemIdentifier() == member.systemIdentifier())
        .flatMap(cluster -> onLine(source, cluster, timeline).candidates.stream())
        .filter(backup -> backup.timeline() != 0)
        .sorted(Comparator.comparingLong(BackupInfo::end).reversed())
        .toList();
  }

  /// Adds what else a repository offers to an error that says that a point cannot be reached.
  public static PagewiseException advise(PagewiseException error) {
    return error.state() == SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE && error.hint() != null
        ? error.withHint(
            error.hint()
                + " \"pagewise backups\" shows what can be reached, also with another --timeline.")
        : error;
  }

  /// The finished backups of each cluster, oldest first. After `pg_upgrade`, timelines start anew.
  static List<List<BackupInfo>> clusters(List<BackupInfo> backups) {
    var clusters = new LinkedHashMap<Long, List<BackupInfo>>();
    backups.stream()
        .filter(BackupInfo::isFinished)
        .sorted(Comparator.comparing(backup -> requireNonNullElse(backup.finished(), Instant.MIN)))
        .forEach(
            backup -> {
              List<BackupInfo> same =
                  clusters.getOrDefault(backup.systemIdentifier(), new ArrayList<>());
              same.add(backup);
              clusters.putLast(backup.systemIdentifier(), same);
            });
    return List.copyOf(clusters.values());
  }

  /// Those that lead to the timeline asked for, or else to the newest that any does. Newest first.
  private static BackupChoice onLine(
      OpenSource source, List<BackupInfo> cluster, @Nullable Integer wanted) {
    WalArchive archive = source.archive(cluster.getFirst().systemIdentifier()).orElseThrow();
    var histories = new TimelineHistories(archive.list(WalFileNames.LAST));
    NavigableSet<Integer> timelines = new TreeSet<>(histories.timelines());
    cluster.forEach(backup -> timelines.add(backup.timeline()));
    for (int timeline : wanted == null ? timelines.descendingSet() : Set.of(wanted)) {
      List<BackupInfo> leading =
          cluster.reversed().stream()
              .filter(backup -> leadsTo(timeline, backup, histories))
              .toList();
      if (!leading.isEmpty()) {
        boolean stopped = leading.stream().anyMatch(backup -> backup.timeline() == 0);
        return new BackupChoice(leading, stopped ? wanted : Integer.valueOf(timeline));
      }
    }
    return new BackupChoice(List.of(), wanted);
  }

  static boolean leadsTo(int timeline, BackupInfo backup, TimelineHistories histories) {
    return backup.timeline() == 0 || histories.descends(timeline, backup.timeline(), backup.end());
  }

  /// Only replay can tell for certain, since tools round their times.
  public static boolean endsBy(BackupInfo backup, HistoryPoint point) {
    return !point.precedes(
        new Moment(backup.end(), requireNonNullElse(backup.finished(), Instant.MIN)));
  }

  private static BackupInfo named(Repository repository, List<BackupInfo> backups, String label) {
    BackupInfo backup =
        backups.reversed().stream()
            .filter(one -> label.strip().equals(one.label()) || label.strip().equals(one.alias()))
            .findFirst()
            .orElseThrow(
                () ->
                    new PagewiseException(
                            SqlState.UNDEFINED_FILE,
                            "\"" + repository.place() + "\" has no backup \"" + label + "\"")
                        .withHint(SEE));
    if (!backup.isFinished()) {
      throw new PagewiseException(
              SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
              "backup %s of \"%s\" cannot be opened: %s"
                  .formatted(backup.label(), repository.place(), backup.problem()))
          .withHint("Choose another. " + SEE);
    }
    return backup;
  }

  private static PagewiseException none(
      Repository repository, List<BackupInfo> backups, @Nullable Integer timeline) {
    if (timeline != null && backups.stream().anyMatch(BackupInfo::isFinished)) {
      return new PagewiseException(
              SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
              "no backup in \"" + repository.place() + "\" leads to timeline " + timeline)
          .withHint(SEE);
    }
    var error =
        new PagewiseException(
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                "the "
                    + repository.tool()
                    + " repository \""
                    + repository.place()
                    + "\" has no finished backup")
            .withHint(
                "Take one, or wait until it ends. To use only its WAL, name it with --wal-dir.");
    return backups.isEmpty()
        ? error
        : error.withDetail(
            "Backup "
                + backups.getLast().label()
                + " cannot be opened: "
                + backups.getLast().problem()
                + ".");
  }
}

package io.pagewise.server.cli;

import io.pagewise.pages.History;
import io.pagewise.pages.SourceOptions;
import io.pagewise.server.past.CommandHints;
import io.pagewise.source.file.Progress;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.Lsn;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// The flags that say what to open, and how far to replay it.
final class SourceFlags {

  @Mixin PlaceFlags place = new PlaceFlags();

  @Option(
      names = "--backup",
      paramLabel = "LABEL",
      description = "One of a repository's backups. Default: the newest that reaches the point.")
  @Nullable String backup;

  @Option(
      names = "--timeline",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "The timeline to follow. Default: the newest.")
  @Nullable Integer timeline;

  @Option(
      names = "--until-time",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "Show the data as of a moment, such as '2026-03-01 14:02+00'.")
  @Nullable Instant untilTime;

  @Option(
      names = "--until-lsn",
      paramLabel = "LSN",
      converter = Converters.WalPosition.class,
      description = "Show the data as of a WAL position.")
  @Nullable Long untilLsn;

  @Option(
      names = "--approximate-collations",
      description = "Sort by ICU's nearest order where a libc locale is missing.")
  boolean approximateCollations;

  SourceOptions source(Progress progress) {
    if (untilTime != null && untilLsn != null) {
      throw invalid(
          "--until-time and --until-lsn cannot be used together", "Give only one of them.");
    }
    return place
        .source(progress)
        .withBackup(backup)
        .withTimeline(timeline)
        .until(untilTime)
        .untilLsn(untilLsn)
        .withApproximateCollations(approximateCollations);
  }

  void checkFollowing(boolean follow) {
    if (follow && (untilTime != null || untilLsn != null)) {
      throw invalid(
          "--follow cannot be used with --until-time or --until-lsn",
          "Leave them out. A session can still SET pagewise.as_of.");
    }
  }

  /// What the user should know of a source that these flags have opened.
  List<String> warnings(History history) {
    return Stream.concat(place.warnings().stream(), history.warnings().stream()).toList();
  }

  /// How the flags were understood, where people may expect otherwise: `UTC+2` lies west of
  /// Greenwich.
  List<String> remarks() {
    return untilTime == null ? List.of() : List.of("--until-time is " + untilTime);
  }

  /// The same flags again, for a command to offer.
  String asArguments() {
    List<String> words = new ArrayList<>(List.of("-D", place.location));
    BiConsumer<String, @Nullable Object> add =
        (flag, value) -> {
          if (value != null) {
            words.addAll(List.of(flag, value.toString()));
          }
        };
    add.accept("--wal-dir", place.walLocation);
    place.tablespaces.forEach((old, now) -> add.accept("--tablespace", old + "=" + now));
    add.accept("--stanza", place.stanza);
    add.accept("--cipher-pass-file", place.passphraseFile);
    add.accept("--backup", backup);
    add.accept("--timeline", timeline);
    add.accept("--until-time", untilTime);
    add.accept("--until-lsn", untilLsn == null ? null : Lsn.format(untilLsn));
    return words.stream().map(CommandHints::word).collect(Collectors.joining(" "));
  }

  static PagewiseException invalid(String message, String hint) {
    return new PagewiseException(SqlState.INVALID_PARAMETER_VALUE, message).withHint(hint);
  }
}

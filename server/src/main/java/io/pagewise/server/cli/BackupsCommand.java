package io.pagewise.server.cli;

import io.pagewise.pages.History;
import io.pagewise.pages.SourceOptions;
import io.pagewise.pages.repository.Inventory;
import io.pagewise.source.backup.OpenSource;
import io.pagewise.source.repository.BackupInfo;
import io.pagewise.source.repository.Repository;
import io.pagewise.types.value.Lsn;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "backups",
    description =
        "Lists a repository's backups and timelines, what can be reached, and gaps in WAL.")
final class BackupsCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin PlaceFlags flags = new PlaceFlags();

  BackupsCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    List<String> lines;
    try (var progress = new ProgressBars(terminal)) {
      SourceOptions options = flags.source(progress);
      flags.warnings().forEach(terminal::warn);
      lines = listRepository(options).orElseGet(() -> describeOne(options));
    }
    lines.forEach(terminal::show);
    return 0;
  }

  private static List<String> describeOne(SourceOptions options) {
    try (History history = History.open(options)) {
      return List.of(history.latest().describe());
    }
  }

  private static Optional<List<String>> listRepository(SourceOptions options) {
    try (var source = new OpenSource(options.request())) {
      return source.repository().map(repository -> lines(repository, Inventory.of(source)));
    }
  }

  private static List<String> lines(Repository repository, Inventory inventory) {
    List<String> lines = new ArrayList<>();
    lines.add(repository.tool() + " repository " + repository.place());
    lines.add("");
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Backup", "Type", "Timeline", "Ends at", "Finished", ""));
    inventory.backups().forEach(backup -> rows.add(row(backup, inventory.backups())));
    lines.addAll(rows.size() == 1 ? List.of("It has no backups.") : aligned(rows));
    for (Inventory.TimelineReach timeline : inventory.timelines()) {
      lines.add("");
      lines.add(
          "Timeline "
              + timeline.number()
              + (timeline.origin().isEmpty() ? "" : ", from " + timeline.origin()));
      if (timeline.stretches().isEmpty()) {
        lines.add("  no backup leads to it");
      }
      timeline.stretches().forEach(stretch -> lines.add("  " + describe(stretch)));
    }
    inventory.notes().forEach(note -> lines.addAll(List.of("", "Not surveyed: " + note)));
    return lines;
  }

  private static List<String> row(BackupInfo backup, List<BackupInfo> all) {
    if (!backup.isFinished()) {
      return List.of(backup.label(), "", "", "", "", "cannot be opened: " + backup.problem());
    }
    List<String> remarks = new ArrayList<>();
    if (backup.alias() != null) {
      remarks.add("named \"" + backup.alias() + "\"");
    }
    if (backup.parent() != null) {
      boolean present =
          all.stream()
              .anyMatch(other -> other.isFinished() && other.label().equals(backup.parent()));
      remarks.add("builds on " + backup.parent() + (present ? "" : ", which is MISSING"));
    }
    boolean online = backup.timeline() != 0;
    return List.of(
        backup.label(),
        backup.type(),
        online ? Integer.toUnsignedString(backup.timeline()) : "",
        online ? Lsn.format(backup.end()) : "",
        Objects.toString(backup.finished(), ""),
        String.join("; ", remarks));
  }

  private static List<String> aligned(List<List<String>> rows) {
    String format =
        IntStream.range(0, rows.getFirst().size())
            .map(column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0))
            .mapToObj(width -> "%-" + (width + 2) + "s")
            .collect(Collectors.joining());
    return rows.stream().map(row -> format.formatted(row.toArray()).stripTrailing()).toList();
  }

  private static String describe(Inventory.Stretch stretch) {
    return switch (stretch) {
      case Inventory.Reachable(BackupInfo from, long to, Instant toTime) ->
          "reachable from " + point(from.end(), from.finished()) + " to " + point(to, toTime);
      case Inventory.Gap(String first, String last) ->
          first.equals(last)
              ? "gap: segment " + first + " is missing"
              : "gap: segments " + first + " to " + last + " are missing";
    };
  }

  private static String point(long position, @Nullable Instant time) {
    return Lsn.format(position) + (time == null ? "" : " (" + time + ")");
  }
}

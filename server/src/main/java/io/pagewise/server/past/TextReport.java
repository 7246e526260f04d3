package io.pagewise.server.past;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/// A [Survey] for a terminal.
public final class TextReport {
  private static final int BAR_WIDTH = 28;
  private static final int TABLES_NAMED = 3;
  private static final String COUNTS = "%,10d %,10d %,10d";
  private static final String COUNT_HEADINGS = "  Inserted    Updated    Deleted";

  private final Survey survey;
  private final boolean withCommands;
  private final List<String> lines = new ArrayList<>();

  private TextReport(Survey survey, boolean withCommands) {
    this.survey = survey;
    this.withCommands = withCommands;
  }

  /// Names in them may hold any character.
  public static List<String> lines(Survey survey, boolean withCommands) {
    var report = new TextReport(survey, withCommands);
    report.lines.add(survey.headline());
    if (survey.transactions > 0) {
      report.addChart();
      report.addLargest();
      report.addSchemaChanges();
      report.add("");
      if (withCommands) {
        report.add("To write SQL that reverses one: %s", survey.inquiry.hints().undo("XID"));
      }
    }
    return report.lines;
  }

  private void add(String format, Object... values) {
    lines.add(String.format(Locale.ROOT, format, values).stripTrailing());
  }

  private void addChart() {
    long most = Math.max(1, survey.totals.stream().mapToLong(RowCounts::total).max().orElse(0));
    add("");
    add(
        "%-" + survey.coarse.label(0).length() + "s %s  + inserted, ~ updated, - deleted",
        "From",
        COUNT_HEADINGS);
    for (int i = 0; i < survey.totals.size(); i++) {
      RowCounts rows = survey.totals.get(i);
      add(
          "%s " + COUNTS + "  %s%s%s",
          survey.coarse.label(i),
          rows.inserted,
          rows.updated,
          rows.deleted,
          bar('+', rows.inserted, most),
          bar('~', rows.updated, most),
          bar('-', rows.deleted, most));
    }
  }

  private static String bar(char mark, long rows, long most) {
    return String.valueOf(mark).repeat((int) Math.ceilDiv(rows * BAR_WIDTH, most));
  }

  private void addLargest() {
    if (survey.largest().isEmpty()) {
      return;
    }
    add("");
    add("Largest transactions");
    add("%10s  %-19s %s  Tables", "xid", "Committed", COUNT_HEADINGS);
    for (Survey.Event event : survey.largest()) {
      RowCounts rows = event.rows();
      int more = event.parts().size() - TABLES_NAMED;
      add(
          "%10d  %s " + COUNTS + "  %s%s",
          event.xid(),
          TimeBuckets.format(event.time(), false),
          rows.inserted,
          rows.updated,
          rows.deleted,
          event.parts().stream()
              .limit(TABLES_NAMED)
              .map(Survey.Part::table)
              .collect(Collectors.joining(", ")),
          more > 0 ? " and " + more + " more" : "");
      addCommand(
          survey
              .inquiry
              .hints()
              .changes(event.xid(), event.position(), event.parts().getFirst().table()));
    }
  }

  private void addSchemaChanges() {
    add("");
    add(
        survey.schemaChanges.isEmpty()
            ? "No table was dropped, truncated or altered."
            : "Dropped, truncated and altered tables");
    for (Survey.Event event : survey.schemaChanges) {
      for (Survey.Part part : event.parts()) {
        if (Survey.isShown(part.ddl())) {
          add(
              "%10d  %s   %s %s",
              event.xid(),
              TimeBuckets.format(event.time(), false),
              String.valueOf(part.ddl()),
              part.table());
          addCommand(part.lookCloser());
        }
      }
    }
  }

  private void addCommand(String command) {
    if (withCommands) {
      add("%12s%s", "", command);
    }
  }
}

package io.pagewise.server.past;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pagewise.pages.catalog.Attribute;
import io.pagewise.pages.change.RowChange;
import io.pagewise.pages.change.RowImage;
import io.pagewise.pages.change.Transactions;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.JsonText;
import io.pagewise.types.value.Jsonb;
import io.pagewise.types.value.Numeric;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A [Survey] as one page that needs no other file. Stored text reaches it only as JSON, which its
/// script puts into text nodes.
public final class HtmlReport {
  private static final int SAMPLES = 5;
  private static final int LONGEST_VALUE = 300;
  private static final int MOST_SAMPLED = 200;

  private final Survey survey;

  private HtmlReport(Survey survey) {
    this.survey = survey;
  }

  public static String page(Survey survey) {
    try (InputStream template =
        requireNonNull(HtmlReport.class.getResourceAsStream("history.html"))) {
      String data = JsonText.format(new HtmlReport(survey).data()).replace("<", "\\u003c");
      return new String(template.readAllBytes(), UTF_8).replace("{{data}}", data);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Jsonb data() {
    Set<Survey.Event> large = new LinkedHashSet<>(survey.largest());
    survey.tables.values().stream()
        .sorted(Comparator.comparingLong(series -> -series.largestRows))
        .flatMap(series -> Stream.ofNullable(series.largest))
        .limit(MOST_SAMPLED)
        .forEach(large::add);
    return Jsonb.JsonObject.of(
        Map.of(
            "headline", text(survey.headline()),
            "periods",
                array(
                    IntStream.range(0, survey.fine.count())
                        .mapToObj(survey.fine::label)
                        .map(HtmlReport::text)),
            "tables",
                array(
                    survey.tables.entrySet().stream()
                        .map(table -> series(table.getKey(), table.getValue()))),
            "largest",
                array(
                    large.stream()
                        .sorted(Comparator.comparingLong(Survey.Event::position))
                        .map(event -> event(event, samples(event)))),
            "schemaChanges",
                array(survey.schemaChanges.stream().map(event -> event(event, Map.of())))));
  }

  private static Jsonb series(String table, Survey.Series series) {
    Map<String, Jsonb> periods = new HashMap<>();
    series.periods.forEach((index, rows) -> periods.put(index.toString(), counts(rows)));
    return Jsonb.JsonObject.of(
        Map.of("name", text(table), "periods", Jsonb.JsonObject.of(periods)));
  }

  private Jsonb event(Survey.Event event, Map<String, List<Jsonb>> samples) {
    return Jsonb.JsonObject.of(
        Map.of(
            "xid", text(Long.toString(event.xid())),
            "time", text(TimeBuckets.format(event.time(), true)),
            "undo", text(survey.inquiry.hints().undo(Long.toString(event.xid()))),
            "parts",
                array(
                    event.parts().stream()
                        .map(
                            part ->
                                Jsonb.JsonObject.of(
                                    Map.of(
                                        "table", text(part.table()),
                                        "rows", counts(part.rows()),
                                        "ddl",
                                            text(
                                                Survey.isShown(part.ddl())
                                                    ? String.valueOf(part.ddl())
                                                    : null),
                                        "command", text(part.lookCloser()),
                                        "samples",
                                            array(
                                                samples
                                                    .getOrDefault(part.table(), List.of())
                                                    .stream())))))));
  }

  /// The first changes to each table.
  private Map<String, List<Jsonb>> samples(Survey.Event event) {
    Map<String, List<Jsonb>> samples = new HashMap<>();
    var lacking =
        new AtomicLong(
            event.parts().stream().mapToLong(part -> Math.min(SAMPLES, part.rows().total())).sum());
    try (Transactions one = survey.inquiry.only(event.position())) {
      var _ =
          requireNonNull(one.next())
              .readRows(
                  change -> {
                    List<Jsonb> taken =
                        samples.computeIfAbsent(
                            survey.nameOf(change.table()), _ -> new ArrayList<>());
                    if (taken.size() < SAMPLES
                        && (change.before() != null || change.after() != null)) {
                      taken.add(sample(change));
                      lacking.decrementAndGet();
                    }
                    return lacking.get() > 0;
                  });
    }
    return samples;
  }

  private Jsonb sample(RowChange change) {
    List<Attribute> columns =
        change.table().relation().attributes().stream()
            .filter(column -> !column.dropped() && !column.virtual())
            .toList();
    return Jsonb.JsonObject.of(
        Map.of(
            "op", text(change.verb()),
            "columns",
                array(columns.stream().map(column -> text(survey.inquiry.display(column.name())))),
            "before", row(change.before(), columns),
            "after", row(change.after(), columns)));
  }

  private Jsonb row(@Nullable RowImage row, List<Attribute> columns) {
    return row == null
        ? Jsonb.NULL
        : array(columns.stream().map(column -> text(value(row, column))));
  }

  private @Nullable String value(RowImage row, Attribute column) {
    try {
      String stored = row.text(column, TypeSettings.defaults());
      String value = stored == null ? null : survey.inquiry.display(stored);
      return value == null || value.codePointCount(0, value.length()) <= LONGEST_VALUE
          ? value
          : value.substring(0, value.offsetByCodePoints(0, LONGEST_VALUE)) + "…";
    } catch (PagewiseException e) {
      if (e.state() != SqlState.FEATURE_NOT_SUPPORTED) {
        throw e;
      }
      return "(" + e.message() + ")";
    }
  }

  private static Jsonb counts(RowCounts rows) {
    return array(
        LongStream.of(rows.inserted, rows.updated, rows.deleted)
            .mapToObj(count -> new Jsonb.JsonNumber(Numeric.of(count))));
  }

  private static Jsonb text(@Nullable String value) {
    return value == null ? Jsonb.NULL : new Jsonb.JsonString(value);
  }

  private static Jsonb array(Stream<? extends Jsonb> elements) {
    return new Jsonb.JsonArray(elements.<Jsonb>map(each -> each).toList());
  }
}

package io.pagewise.server.past;

import io.pagewise.pages.Snapshot;
import io.pagewise.pages.change.Committed;
import io.pagewise.pages.change.Ddl;
import io.pagewise.pages.change.TableEffect;
import io.pagewise.pages.change.TableVersion;
import io.pagewise.pages.change.Transactions;
import io.pagewise.pages.recovery.Moment;
import io.pagewise.types.datetime.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What happened in a database between two points, from one pass over its transactions.
public final class Survey {
  private static final int COARSE_PERIODS = 18;
  private static final int FINE_PERIODS = 120;
  private static final int LARGEST = 5;

  /// What one transaction did to one table.
  record Part(String table, RowCounts rows, @Nullable Ddl ddl, String lookCloser) {}

  /// A transaction that is shown.
  ///
  /// @param parts the largest first
  record Event(long xid, long time, long position, RowCounts rows, List<Part> parts) {}

  /// One table's rows over time, by the index of the period, and its largest transaction.
  static final class Series {
    final Map<Integer, RowCounts> periods = new TreeMap<>();
    @Nullable Event largest;
    long largestRows;
  }

  final Inquiry inquiry;
  final long from;
  final long to;
  final TimeBuckets coarse;
  final TimeBuckets fine;
  final List<RowCounts> totals;
  final Map<String, Series> tables = new TreeMap<>();
  final List<Event> schemaChanges = new ArrayList<>();
  long transactions;

  private final PriorityQueue<Event> largest =
      new PriorityQueue<>(Comparator.comparingLong(event -> event.rows.total()));

  /// An accident is often smaller than the day's loads, so these two are always shown.
  private @Nullable Event mostDeleted;

  private @Nullable Event mostUpdated;

  private Survey(Inquiry inquiry, Moment start, Moment end) {
    this.inquiry = inquiry;
    this.from = Timeline.of(start.time());
    this.to = Timeline.of(end.time());
    this.coarse = TimeBuckets.of(from, to, COARSE_PERIODS);
    this.fine = TimeBuckets.of(from, to, FINE_PERIODS);
    this.totals = Stream.generate(RowCounts::new).limit(coarse.count()).toList();
  }

  /// @param since null for as early as can be reached
  public static Survey of(Inquiry inquiry, @Nullable Snapshot since, Snapshot until) {
    try (Transactions transactions = inquiry.between(since, until)) {
      var survey = new Survey(inquiry, transactions.start(), until.moment());
      for (Committed next; (next = transactions.next()) != null; ) {
        survey.add(next);
      }
      return survey;
    }
  }

  private void add(Committed transaction) {
    transactions++;
    var rows = new RowCounts();
    transaction.effects().forEach(rows::add);
    Event event = null;
    for (TableEffect effect : transaction.effects()) {
      Series series =
          effect
              .table()
              .cached(
                  Series.class, table -> tables.computeIfAbsent(nameOf(table), _ -> new Series()));
      totals.get(coarse.indexOf(transaction.time())).add(effect);
      series
          .periods
          .computeIfAbsent(fine.indexOf(transaction.time()), _ -> new RowCounts())
          .add(effect);
      if (effect.rows() > series.largestRows) {
        event = event != null ? event : describe(transaction, rows);
        series.largest = event;
        series.largestRows = effect.rows();
      }
    }
    boolean changesSchema =
        transaction.effects().stream().anyMatch(effect -> isShown(effect.ddl()));
    boolean isLarge =
        rows.total() > (largest.size() < LARGEST ? 0 : largest.element().rows.total());
    boolean deletesMost = rows.deleted > (mostDeleted == null ? 0 : mostDeleted.rows.deleted);
    boolean updatesMost = rows.updated > (mostUpdated == null ? 0 : mostUpdated.rows.updated);
    if (changesSchema || isLarge || deletesMost || updatesMost) {
      event = event != null ? event : describe(transaction, rows);
      mostDeleted = deletesMost ? event : mostDeleted;
      mostUpdated = updatesMost ? event : mostUpdated;
      if (changesSchema) {
        schemaChanges.add(event);
      }
      if (isLarge && largest.add(event) && largest.size() > LARGEST) {
        largest.remove();
      }
    }
  }

  /// Nothing is lost by a CREATE.
  static boolean isShown(@Nullable Ddl ddl) {
    return ddl != null && ddl != Ddl.CREATE;
  }

  String nameOf(TableVersion table) {
    return inquiry.display(table.name().toString());
  }

  private Event describe(Committed transaction, RowCounts rows) {
    List<Part> parts = new ArrayList<>();
    for (TableEffect effect : transaction.effects()) {
      TableVersion before = effect.before();
      String command =
          isShown(effect.ddl()) && before != null
              ? inquiry.hints().before(transaction.xid(), nameOf(before))
              : inquiry
                  .hints()
                  .changes(transaction.xid(), transaction.position(), nameOf(effect.table()));
      parts.add(
          new Part(nameOf(effect.table()), new RowCounts().add(effect), effect.ddl(), command));
    }
    parts.sort(Comparator.comparingLong(part -> -part.rows.total()));
    return new Event(transaction.xid(), transaction.time(), transaction.position(), rows, parts);
  }

  /// The largest first.
  List<Event> largest() {
    return Stream.concat(
            largest.stream(),
            Stream.concat(Stream.ofNullable(mostDeleted), Stream.ofNullable(mostUpdated)))
        .distinct()
        .sorted(
            Comparator.comparingLong((Event event) -> -event.rows.total())
                .thenComparingLong(Event::position))
        .toList();
  }

  /// The transaction that deleted the most rows, if any did.
  public Optional<Long> largestDelete() {
    return Optional.ofNullable(mostDeleted).map(Event::xid);
  }

  String headline() {
    return String.format(
        Locale.ROOT,
        "%s: %,d %s from %s to %s UTC",
        inquiry.hints().database(),
        transactions,
        transactions == 1 ? "transaction" : "transactions",
        TimeBuckets.format(from, false),
        TimeBuckets.format(to, false));
  }
}

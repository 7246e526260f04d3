package io.pagewise.pages.change;

import io.pagewise.pages.LogRange;
import io.pagewise.pages.LogRanges;
import io.pagewise.pages.Snapshot;
import io.pagewise.pages.catalog.Database;
import io.pagewise.pages.recovery.Moment;
import io.pagewise.types.error.PagewiseException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// One database's committed transactions between two points, in the order of their commits. For one
/// thread, which must hold a lease of the history.
public final class Transactions implements AutoCloseable {
  private final LogRanges ranges;
  private final Snapshot until;
  private final Database database;
  private final TableFilter filter;
  private final Snapshot start;
  private @Nullable RangeDecoder decoder;

  /// See [LogRanges#LogRanges].
  public Transactions(
      @Nullable Snapshot since,
      Snapshot until,
      Database database,
      TableFilter filter,
      Consumer<PagewiseException> warnings) {
    this.ranges = new LogRanges(since, until, warnings);
    this.until = until;
    this.database = database;
    this.filter = filter;
    LogRange first = ranges.next();
    this.start = first == null ? until : first.start();
    this.decoder = decode(first);
  }

  private @Nullable RangeDecoder decode(@Nullable LogRange range) {
    return range == null ? null : new RangeDecoder(range, database, filter);
  }

  /// Where the range begins.
  public Moment start() {
    return start.moment();
  }

  /// The next that has an effect on a table that passes the filter, or null at the end.
  public @Nullable Committed next() {
    while (decoder != null) {
      Committed next = decoder.next();
      if (next != null) {
        return next;
      }
      close();
      decoder = decode(ranges.next());
    }
    filter.requireFound(
        () ->
            until.databases().stream()
                .filter(other -> other.oid() == database.oid())
                .findFirst()
                .map(until::catalog));
    return null;
  }

  @Override
  public void close() {
    if (decoder != null) {
      decoder.close();
      decoder = null;
    }
  }
}

package io.pagewise.server.past;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.pages.History;
import io.pagewise.pages.Snapshot;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.change.TableFilter;
import io.pagewise.pages.change.Transactions;
import io.pagewise.pages.recovery.HistoryPoint;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// What a command looks into: some tables of one database. The caller holds a lease of the history.
public record Inquiry(
    History history,
    Catalog catalog,
    TableFilter tables,
    CommandHints hints,
    Consumer<String> warnings) {
  Transactions between(@Nullable Snapshot since, Snapshot until) {
    return new Transactions(
        since, until, catalog.database(), tables, warning -> warnings.accept(warning.message()));
  }

  /// A range with no other commit than the one at a position.
  Transactions only(long position) {
    return between(
        history.at(new HistoryPoint.BeforeRecord(position)),
        history.at(new HistoryPoint.Position(position)));
  }

  /// Stored text as people read it. That of a SQL_ASCII database is taken for UTF-8.
  String display(String stored) {
    return new String(catalog.types().encoding().toClient(stored), UTF_8);
  }
}

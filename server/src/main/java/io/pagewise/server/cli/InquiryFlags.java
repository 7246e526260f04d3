package io.pagewise.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.pages.History;
import io.pagewise.pages.Snapshot;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.change.TableFilter;
import io.pagewise.pages.change.TableVersion;
import io.pagewise.server.past.CommandHints;
import io.pagewise.server.past.Inquiry;
import io.pagewise.server.session.Instance;
import io.pagewise.types.codec.Identifiers;
import io.pagewise.types.system.ClassRow;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.system.ObjectRow;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// The flags that say which changes a command is about.
final class InquiryFlags {
  @Option(
      names = {"-d", "--dbname"},
      paramLabel = "DB",
      description = "The database. Default: postgres, or else the only one.")
  @Nullable String database;

  @Option(
      names = "--table",
      paramLabel = "TABLE",
      description = "Only this table, with its partitions. It may have been dropped.")
  @Nullable String table;

  @Mixin SourceFlags source = new SourceFlags();

  /// Opens the source for as long as `work` runs.
  void run(Terminal terminal, Consumer<Inquiry> work) {
    try (var progress = new ProgressBars(terminal);
        History history = History.open(source.source(progress));
        History.Lease _ = history.lease()) {
      source.warnings(history).forEach(terminal::warn);
      Snapshot last = history.latest();
      List<String> databases = Instance.userDatabases(last);
      String chosen = QueryCommand.chooseDatabase(database, databases);
      if (database == null && databases.size() > 1) {
        terminal.remark(
            "NOTICE:  this is the database \""
                + chosen
                + "\"; choose one with -d: "
                + String.join(", ", databases));
      }
      Catalog catalog = last.catalog(chosen);
      var hints =
          new CommandHints(
              PagewiseCommand.invokedAs(), source.asArguments(), chosen, Instance.superuser(last));
      work.accept(
          new Inquiry(
              history,
              catalog,
              table == null ? TableFilter.ALL : filter(catalog, table),
              hints,
              terminal::warn));
    }
  }

  /// There is no search path here, so a name without a schema must be in only one.
  private static TableFilter filter(Catalog catalog, String written) {
    String name = catalog.types().encoding().fromClient(written.getBytes(UTF_8));
    List<String> schemas =
        ObjectKind.SCHEMA.all(catalog.system()).stream().map(ObjectRow::name).sorted().toList();
    List<String> parts = Identifiers.split(name, '.');
    List<String> holders =
        parts.size() != 1
            ? List.of()
            : ClassRow.named(catalog.system(), parts.getFirst()).stream()
                .filter(row -> row.kind().isTable() && !row.isTemporary())
                .map(row -> new TableVersion(catalog, row.oid()).name().toString())
                .sorted()
                .toList();
    if (holders.size() > 1) {
      throw SourceFlags.invalid(
          "several schemas have a table " + written,
          "Give --table one of: " + String.join(", ", holders) + ".");
    }
    return TableFilter.of(holders.isEmpty() ? name : holders.getFirst(), catalog, schemas);
  }
}

package io.pagewise.server.cli;

import static java.util.Objects.requireNonNull;

import io.pagewise.pages.History;
import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.server.format.CopyFormat;
import io.pagewise.server.session.Instance;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "query",
    description = "Runs SQL once, without a server. It stops at the first error.")
final class QueryCommand implements Callable<Integer> {
  private static final String DEFAULT_DATABASE = "postgres";

  private final Terminal terminal;
  private final List<Supplier<Script>> scripts = new ArrayList<>();

  @Spec @Nullable CommandSpec spec;

  @Option(
      names = {"-d", "--dbname"},
      paramLabel = "DB",
      description = "The database. Default: postgres, or else the only one.")
  @Nullable String database;

  @Option(
      names = {"-U", "--username"},
      paramLabel = "ROLE",
      description = "The role whose privileges apply. Default: the first superuser.")
  @Nullable String user;

  @Option(
      names = "--as-of",
      paramLabel = "POINT",
      converter = Converters.Point.class,
      description =
          "Start with pagewise.as_of at a time with its zone, an LSN, name:RESTORE_POINT or before:XID.")
  @Nullable HistoryPoint asOf;

  @Option(names = "--csv", description = "Write CSV, as psql does.")
  boolean csv;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Write to a file: Parquet, Arrow IPC, CSV or JSON lines if it ends in .parquet, .arrow, .csv or .jsonl.")
  @Nullable Path output;

  @Option(
      names = {"-A", "--no-align"},
      description = "Separate values with | and do not pad them.")
  boolean unaligned;

  @Option(
      names = {"-t", "--tuples-only"},
      description = "Leave out the header and the count of rows.")
  boolean rowsOnly;

  @Option(
      names = {"-q", "--quiet"},
      description = "Leave out tags such as SET, and remarks on the source.")
  boolean quiet;

  @Mixin SourceFlags flags = new SourceFlags();
  @Mixin EngineFlags engine = new EngineFlags();

  QueryCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  /// Picocli passes the whole list so far, each time that it meets the flag.
  @Option(
      names = {"-c", "--command"},
      paramLabel = "SQL",
      description = "SQL to run. May be repeated, and mixed with -f.")
  void addCommand(List<String> commands) {
    if (!commands.isEmpty()) {
      String sql = commands.getLast();
      scripts.add(() -> command(sql));
    }
  }

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description = "A file of SQL to run, or - for standard input.")
  void addFile(List<String> files) {
    if (!files.isEmpty()) {
      String name = files.getLast();
      scripts.add(() -> file(name));
    }
  }

  private static Script command(String sql) {
    if (sql.indexOf('\uFFFD') >= 0) {
      throw SourceFlags.invalid(
          "the SQL of -c has characters that this locale cannot read",
          "Set LC_ALL=C.UTF-8, or put the SQL in a UTF-8 file and use -f.");
    }
    return new Script(null, sql);
  }

  private Script file(String name) {
    try {
      return name.equals("-")
          ? new Script("<stdin>", TextFiles.read("<stdin>", terminal.in()))
          : new Script(name, TextFiles.read(Path.of(name)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Integer call() {
    if (scripts.isEmpty()) {
      throw new ParameterException(
          requireNonNull(spec).commandLine(), "there is no SQL to run: give -c SQL or -f FILE");
    }
    List<Script> read = scripts.stream().map(Supplier::get).toList();
    OutputFile file = output == null ? null : new OutputFile(output, "--output");
    if (file != null) {
      file.checkEnding();
      flags.place.checkOutsideSource(file.path(), "--output");
    }
    try (var progress = new ProgressBars(terminal);
        var instance =
            new Instance(
                flags.source(progress),
                engine.options(false, flags.place.tempDirectory),
                Map.of())) {
      History history = instance.history();
      flags.warnings(history).forEach(terminal::warn);
      if (!quiet) {
        instance.remarks().forEach(remark -> terminal.remark("NOTICE:  " + remark));
        flags.remarks().forEach(remark -> terminal.remark("NOTICE:  " + remark));
        if (flags.untilTime != null
            || flags.untilLsn != null
            || flags.place.walLocation != null
            || history.origin().isPresent()) {
          terminal.remark("NOTICE:  " + instance.snapshot().describe());
        }
      }
      boolean succeeded =
          file == null
              ? run(instance, read, terminal)
              : file.write(out -> run(instance, read, terminal.writingTo(out)));
      return succeeded ? 0 : 1;
    }
  }

  private boolean run(Instance instance, List<Script> read, Terminal target) {
    List<String> databases = instance.userDatabases();
    String chosen = chooseDatabase(database, databases);
    try (var session =
            new LocalSession(
                instance, user != null ? user : instance.superuser(), chosen, asOf, target);
        Printer printer = printer(target.out(), session)) {
      for (Script script : read) {
        Optional<PagewiseException> error = session.run(script, printer, quiet || output != null);
        if (error.isPresent()) {
          if (error.get().state() == SqlState.UNDEFINED_TABLE
              && database == null
              && databases.size() > 1) {
            terminal.remark(
                "HINT:  This ran in the database \""
                    + chosen
                    + "\". Choose one with -d: "
                    + String.join(", ", databases)
                    + ".");
          }
          return false;
        }
      }
      return true;
    }
  }

  static String chooseDatabase(@Nullable String named, List<String> databases) {
    return named != null ? named : databases.size() == 1 ? databases.getFirst() : DEFAULT_DATABASE;
  }

  private Printer printer(OutputStream out, LocalSession session) {
    OutputFile file = output == null ? null : new OutputFile(output, "--output");
    String ending = file == null ? "" : file.ending();
    if (ending.equals("arrow") || ending.equals("parquet")) {
      boolean arrow = ending.equals("arrow");
      if (csv) {
        throw SourceFlags.invalid(
            "--csv cannot write to " + (arrow ? "an Arrow" : "a Parquet") + " file",
            "Leave out --csv, or name another file.");
      }
      return arrow
          ? new ArrowPrinter(out, session.types())
          : new ParquetPrinter(out, session.types());
    }
    // With -t, the query makes the lines itself.
    if ((ending.equals("jsonl") || ending.equals("ndjson")) && !csv && !rowsOnly) {
      return new JsonLinesPrinter(out, session::newQuery);
    }
    if (csv || ending.equals("csv")) {
      return new CopyPrinter(out, CopyFormat.psqlCsv(!rowsOnly));
    }
    return new TablePrinter(
        out, !unaligned, rowsOnly, file == null || rowsOnly ? () -> {} : file::checkTakesTable);
  }
}

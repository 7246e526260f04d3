package io.pagewise.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.pages.change.TableFilter;
import io.pagewise.server.past.CommandHints;
import io.pagewise.server.past.Inquiry;
import io.pagewise.server.past.Survey;
import io.pagewise.server.past.TextReport;
import io.pagewise.server.past.UndoScript;
import io.pagewise.server.session.Instance;
import io.pagewise.source.file.Progress;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Queries a bundled backup, then finds an accident in its WAL and undoes it.")
final class DemoCommand implements Callable<Integer> {
  record Step(String title, String sql) {}

  static final List<Step> STEPS =
      List.of(
          new Step(
              "A scan. Deleted and rolled-back rows are still in the files, and do not count",
              """
          SELECT status, count(*), sum(quantity * price) AS revenue, round(avg(price), 2) AS price
          FROM orders WHERE ordered_on >= date '2025-01-01' GROUP BY status ORDER BY revenue DESC"""),
          new Step(
              "A stored view over a join, and a window",
              """
          SELECT country, revenue, rank() OVER (ORDER BY revenue DESC) FROM revenue_by_country
          ORDER BY revenue DESC LIMIT 5"""),
          new Step(
              "A look-up through a B-tree",
              """
          SELECT o.id, o.ordered_on, p.name, p.details ->> 'colour' AS colour
          FROM orders o JOIN products p ON p.id = o.product_id WHERE o.id = 4242"""),
          new Step(
              "How a scan runs",
              "EXPLAIN SELECT status, sum(quantity) FROM orders GROUP BY status"));

  private static final int SCRIPT_LINES = 14;

  private static final String COMPARISON =
      """
      SELECT was.customer_id, count(*) AS lost, sum(was.quantity * was.price) AS worth
      FROM orders FOR SYSTEM_TIME AS OF 'before:%d' AS was LEFT JOIN orders now USING (id)
      WHERE now.id IS NULL GROUP BY 1 ORDER BY lost DESC LIMIT 3""";

  private final Terminal terminal;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description = "Where to unpack the sample. Default: under ~/.cache/pagewise.")
  @Nullable Path folder;

  DemoCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    var flags = new SourceFlags();
    Path directory = unpack();
    flags.place.location = directory.toString();
    try (var instance =
            new Instance(
                flags.source(Progress.NONE),
                new EngineFlags().options(false, flags.place.tempDirectory),
                Map.of());
        var session = new LocalSession(instance, instance.superuser(), "postgres", terminal);
        var printer = new TablePrinter(terminal.out(), true, false, () -> {})) {
      terminal.println(
          "Reading "
              + directory
              + " in place. No PostgreSQL is running.\n"
              + instance.snapshot().describe()
              + "\n");
      Predicate<Step> succeeds =
          step -> {
            terminal.println("-- " + step.title() + "\n" + step.sql() + ";\n");
            return session.run(new Script(null, step.sql()), printer, true).isEmpty();
          };
      var hints =
          new CommandHints(
              PagewiseCommand.invokedAs(), flags.asArguments(), "postgres", instance.superuser());
      var inquiry =
          new Inquiry(
              instance.history(),
              instance.snapshot().catalog("postgres"),
              TableFilter.ALL,
              hints,
              terminal::warn);
      if (!STEPS.stream().allMatch(succeeds) || !undoAccident(inquiry, succeeds)) {
        return 1;
      }
    }
    terminal.println(
        """
        Try it on the sample, and connect with psql or with JDBC at jdbc:postgresql://127.0.0.1:5444/postgres:
          %2$s history %1$s --html history.html
          %2$s serve %1$s --trust
          psql -h 127.0.0.1 -p 5444 -U postgres
        Open your own stopped data directory, backup, snapshot or repository:
          %2$s check -D /path/to/data
          %2$s query -D /path/to/data -d mydb -c 'SELECT count(*) FROM mytable'"""
            .formatted(flags.asArguments(), PagewiseCommand.invokedAs()));
    return 0;
  }

  private boolean undoAccident(Inquiry inquiry, Predicate<Step> succeeds) {
    terminal.println("-- \"Some orders vanished in the afternoon.\" When?\n$ pagewise history\n");
    var survey = Survey.of(inquiry, null, inquiry.history().latest());
    TextReport.lines(survey, false).forEach(terminal::show);
    long xid = survey.largestDelete().orElseThrow();
    if (!succeeds.test(
        new Step("One query, two moments: who lost the most?", COMPARISON.formatted(xid)))) {
      return false;
    }
    terminal.println("-- The way back\n$ pagewise undo --xid " + xid + " > fix.sql\n");
    var script = new ByteArrayOutputStream();
    UndoScript.write(inquiry, List.of(xid), script);
    List<String> lines = script.toString(UTF_8).lines().toList();
    lines.subList(0, SCRIPT_LINES).forEach(terminal::println);
    terminal.println("  ... and " + (lines.size() - SCRIPT_LINES) + " more lines\n");
    return true;
  }

  private Path unpack() {
    try {
      if (folder == null) {
        return Sample.cached();
      }
      Sample.unpack(folder);
      return folder;
    } catch (IOException e) {
      throw new PagewiseException(
              SqlState.IO_ERROR, "cannot unpack the sample: " + TextFiles.reason(e), e)
          .withHint("Give --dir a folder that can be written to.");
    }
  }
}

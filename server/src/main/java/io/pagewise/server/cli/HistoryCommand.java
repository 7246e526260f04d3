package io.pagewise.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.pages.History;
import io.pagewise.pages.Snapshot;
import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.server.past.HtmlReport;
import io.pagewise.server.past.Inquiry;
import io.pagewise.server.past.Survey;
import io.pagewise.server.past.TextReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "history",
    description =
        "Shows when rows were inserted, updated and deleted, the largest transactions, and every DROP, TRUNCATE and ALTER.")
final class HistoryCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Option(
      names = "--since",
      paramLabel = "POINT",
      converter = Converters.Point.class,
      description =
          "A time with its zone, an LSN, name:RESTORE_POINT or before:XID. Default: as early as can be reached.")
  @Nullable HistoryPoint since;

  @Option(
      names = "--until",
      paramLabel = "POINT",
      converter = Converters.Point.class,
      description = "Likewise. Default: the end of WAL.")
  HistoryPoint until = new HistoryPoint.Latest();

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also write a page, with a filter and sample rows.")
  @Nullable Path html;

  @Mixin InquiryFlags flags = new InquiryFlags();

  HistoryCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    if (html != null) {
      flags.source.place.checkOutsideSource(html, "--html");
    }
    flags.run(terminal, this::report);
    return 0;
  }

  private void report(Inquiry inquiry) {
    History history = inquiry.history();
    Snapshot start = since == null ? null : history.at(since);
    Snapshot end = history.at(until);
    var survey = Survey.of(inquiry, start, end);
    if (html != null) {
      byte[] page = HtmlReport.page(survey).getBytes(UTF_8);
      var _ =
          new OutputFile(html, "--html")
              .write(
                  out -> {
                    try {
                      out.write(page);
                    } catch (IOException e) {
                      throw new UncheckedIOException(e);
                    }
                    return true;
                  });
    }
    TextReport.lines(survey, true).forEach(terminal::show);
    if (end.recovered()
            .filter(replay -> replay.earliest().position() < replay.latest().position())
            .isEmpty()
        && history.origin().isEmpty()) {
      terminal.remark(
          "HINT:  This source has no WAL past its own moment. Add the archive with --wal-dir.");
    }
  }
}

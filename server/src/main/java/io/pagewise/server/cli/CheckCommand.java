package io.pagewise.server.cli;

import io.pagewise.pages.History;
import io.pagewise.pages.check.CheckReport;
import io.pagewise.pages.check.Checker;
import io.pagewise.types.error.PagewiseException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description =
        "Reports the version, state and databases of a source, and every damaged block and file.")
final class CheckCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin SourceFlags flags = new SourceFlags();
  @Mixin EngineFlags engine = new EngineFlags();

  @Option(names = "--json", description = "Print the report, or the error, as one JSON object.")
  boolean json;

  CheckCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    CheckReport report;
    try (var progress = new ProgressBars(terminal);
        History history = History.open(flags.source(progress))) {
      flags.warnings(history).forEach(terminal::warn);
      report = Checker.check(history.latest(), progress);
    } catch (PagewiseException e) {
      if (json) {
        terminal.println(CheckJson.of(e));
      }
      throw e;
    }
    if (json) {
      terminal.println(CheckJson.of(report));
    } else {
      report.lines().forEach(line -> DisplayText.lines(line).forEach(terminal::println));
    }
    return report.isClean() ? 0 : 1;
  }
}

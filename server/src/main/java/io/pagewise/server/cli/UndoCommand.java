package io.pagewise.server.cli;

import io.pagewise.server.past.UndoScript;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "undo",
    description = "Prints SQL that reverses committed transactions. It runs nothing.")
final class UndoCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Option(
      names = "--xid",
      paramLabel = "N",
      required = true,
      split = ",",
      converter = Converters.Xid.class,
      description = "A transaction, as \"pagewise history\" shows it. May be repeated.")
  List<Long> xids = new ArrayList<>();

  @Mixin InquiryFlags flags = new InquiryFlags();

  UndoCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    flags.run(terminal, inquiry -> UndoScript.write(inquiry, xids, terminal.out()));
    terminal.out().flush();
    return 0;
  }
}

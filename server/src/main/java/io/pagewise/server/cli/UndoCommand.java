package io.pagewise.server.cli;

import picocli.CommandLine.Option;
import picocli.CommandLine.Mixin;
import java.util.ArrayList;
import java.io.IOException;
import java.util.concurrent.Callable;
import io.pagewise.server.past.UndoScript;
import picocli.CommandLine.Command;
import java.util.List;

@Command(name = "undo", description = "Prints SQL that reverses committed transactions. It runs nothing.")
final class UndoCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Option(names = "--xid", paramLabel = "N", required = true, split = ",", converter = Converters.Xid.class,
      description = "A transaction, as \"pagewise history\" shows it. May be repeated.")
  List<Long> xids = new ArrayList<>();

  @Mixin InquiryFlags flags = new InquiryFlags();

  UndoCommand(Terminal terminal) { this.terminal = terminal; }

  @Override
  public Integer call() throws IOException {
    flags.run(terminal, inquiry -> UndoScript.write(inquiry, xids, terminal.out()));
    terminal.out().flush();
    return 0;
  }
}

package io.pagewise.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.optimizer.Planner;
import io.pagewise.server.session.Errors;
import io.pagewise.server.session.Version;
import io.pagewise.source.store.BucketRehearsal;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/// Reads the command line and runs a command. It exits with 0 on success, 1 on an error and 2 on
/// wrong usage.
@Command(
    name = "pagewise",
    description = "Answers SQL over a PostgreSQL data directory or backup, in place.",
    version = "pagewise " + Version.NUMBER,
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public final class PagewiseCommand {
  private PagewiseCommand() {}

  public static int run(Terminal terminal, String... arguments) {
    var commands = new LinkedHashMap<String, Supplier<Object>>();
    commands.put("demo", () -> new DemoCommand(terminal));
    commands.put("query", () -> new QueryCommand(terminal));
    commands.put("history", () -> new HistoryCommand(terminal));
    commands.put("undo", () -> new UndoCommand(terminal));
    commands.put("serve", () -> new ServeCommand(terminal));
    commands.put("executor", () -> new ExecutorCommand(terminal));
    commands.put("check", () -> new CheckCommand(terminal));
    commands.put("backups", () -> new BackupsCommand(terminal));
    // Reading a command's flags takes time, so only the one that is asked for is read.
    if (arguments.length > 0 && commands.containsKey(arguments[0])) {
      commands.keySet().retainAll(Set.of(arguments[0]));
    }
    if (Stream.of(arguments).anyMatch(argument -> argument.contains("s3://"))) {
      Thread.ofPlatform().name("pagewise-preload-bucket").daemon().start(BucketRehearsal::warmUp);
    }
    if (commands.size() == 1
        && !Set.of("check", "backups", "history", "undo").contains(arguments[0])) {
      // SLF4J complains if two threads are the first to use it.
      var _ = LoggerFactory.getILoggerFactory();
      Thread.ofPlatform().name("pagewise-preload").daemon().start(Planner::warmUp);
    }
    var line = new CommandLine(new PagewiseCommand());
    commands.forEach((name, command) -> line.addSubcommand(name, command.get()));
    line.setExpandAtFiles(false)
        .setAllowOptionsAsOptionParameters(true)
        .setOut(new PrintWriter(terminal.out(), true, UTF_8))
        .setErr(new PrintWriter(terminal.errors(), true, UTF_8))
        .setParameterExceptionHandler((error, _) -> explainUsage(error))
        .setExecutionExceptionHandler((failure, _, _) -> fail(terminal, failure));
    if (arguments.length == 0) {
      line.usage(line.getErr());
      return CommandLine.ExitCode.USAGE;
    }
    try {
      return line.execute(arguments);
    } catch (Error e) {
      return fail(terminal, e);
    }
  }

  /// What to type to run this program from here.
  static String invokedAs() {
    return Files.isRegularFile(Path.of("pagewise")) ? "./pagewise" : "pagewise";
  }

  private static int explainUsage(ParameterException error) {
    PrintWriter errors = error.getCommandLine().getErr();
    errors.println("pagewise: " + error.getMessage());
    UnmatchedArgumentException.printSuggestions(error, errors);
    errors.println(
        "HINT:  See \"" + error.getCommandLine().getCommandSpec().qualifiedName() + " --help\".");
    return CommandLine.ExitCode.USAGE;
  }

  private static int fail(Terminal terminal, Throwable failure) {
    if (!(failure instanceof StandardOutput.ReaderGone)) {
      terminal.report("pagewise: ", Errors.of(failure), "");
    }
    return CommandLine.ExitCode.SOFTWARE;
  }
}

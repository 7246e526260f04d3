package io.pagewise.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pagewise.server.format.CopyFormat;
import io.pagewise.server.session.Instance;
import io.pagewise.source.file.Progress;
import io.pagewise.types.error.PagewiseException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/// Runs queries for no result but that the JVM has seen their code run.
public final class Rehearsal implements AutoCloseable {
  private static final int KEYS = 200;

  private final LocalSession session;
  private final Printer printer =
      new CopyPrinter(OutputStream.nullOutputStream(), CopyFormat.psqlCsv(true));

  Rehearsal(Instance instance, String database) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    var terminal =
        new Terminal(
            InputStream.nullInputStream(),
            nowhere,
            new PrintStream(nowhere, false, UTF_8),
            false,
            false);
    session = new LocalSession(instance, instance.superuser(), database, terminal);
    session.unlist();
    // Tables as small as these would be interpreted, and read by one thread.
    run("SET pagewise.generate_code = always; SET parallel_setup_cost = 0", 0);
  }

  /// Gives the start-up cache the classes of many kinds of query.
  ///
  /// @param sample where to unpack the bundled backup
  public static void train(Path sample) throws IOException {
    Sample.unpack(sample);
    var flags = new SourceFlags();
    flags.place.location = sample.toString();
    try (var instance =
            new Instance(
                flags.source(Progress.NONE),
                new EngineFlags().options(false, flags.place.tempDirectory),
                Map.of());
        var rehearsal = new Rehearsal(instance, "postgres")) {
      Stream.of("sample.sql", "catalogs.sql")
          .flatMap(file -> queries(file).stream())
          .forEach(sql -> rehearsal.run(sql, 1));
    }
  }

  /// One a line. `{n}` stands for the round, and `{keys}` for a list of integers.
  static List<String> queries(String file) {
    try {
      return IOUtils.toString(requireNonNull(Rehearsal.class.getResource(file)), UTF_8)
          .lines()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void run(String template, int round) {
    String keys =
        IntStream.range(0, KEYS)
            .mapToObj(i -> Integer.toString(round + 7 * i))
            .collect(Collectors.joining(", "));
    String sql = template.replace("{n}", Integer.toString(round)).replace("{keys}", keys);
    Optional<PagewiseException> error = session.run(new Script(null, sql), printer, true);
    if (error.isPresent()) {
      throw error.get();
    }
  }

  @Override
  public void close() {
    session.close();
  }
}

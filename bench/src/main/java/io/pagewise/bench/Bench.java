package io.pagewise.bench;

import io.pagewise.testkit.Postgres;
import io.pagewise.testkit.SpeedData;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// Runs the speed cases, and writes their figures into `docs/performance.md`.
@CommandLine.Command(
    name = "./dev bench",
    mixinStandardHelpOptions = true,
    description = "Compares Pagewise with PostgreSQL 18 and DuckDB.")
public final class Bench implements Callable<Integer> {
  @Parameters(
      paramLabel = "PART",
      description =
          "The parts to run: ${COMPLETION-CANDIDATES}. The default is all but the last two.")
  private List<Part> parts = new ArrayList<>();

  @Option(names = "--print-only", description = "Leave the documentation as it is.")
  private boolean printOnly;

  @Option(
      names = "--against",
      paramLabel = "LAUNCHER",
      description = "Only compare with another build of Pagewise, and print the result.")
  private @Nullable Path otherLauncher;

  /// Named as they are typed.
  enum Part {
    scan(ScanCases::run),
    tpch(TpchCases::run),
    app(report -> ApplicationCases.run(SpeedData.application(), report)),
    freight(report -> ApplicationCases.run(SpeedData.freight(), report)),
    everyday(EverydayCases::run),
    index(IndexCases::run),
    first(FirstRunCases::run),
    planning(PlanningCases::run),
    latency(LatencyCases::run),
    cold(ColdCases::run),
    backup(BackupCases::run),
    history(HistoryCases::run),
    codecs(CodecCases::run),
    cluster(ClusterCases::run),
    repositories(RepositoryCases::run),
    scale(ScaleCases::run);

    private final Cases cases;

    Part(Cases cases) {
      this.cases = cases;
    }
  }

  private interface Cases {
    void run(Report report) throws IOException, SQLException;
  }

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Bench()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, SQLException {
    if (Postgres.latest().major() != 18) {
      System.err.println(
          "The benchmarks need PostgreSQL 18. Install it, or micromamba, which fetches it.");
      return 1;
    }
    if (otherLauncher != null) {
      new BuildComparison(otherLauncher).run(new Report("builds", true));
      return 0;
    }
    for (Part part :
        parts.isEmpty() ? EnumSet.complementOf(EnumSet.of(Part.repositories, Part.scale)) : parts) {
      var report = new Report(part.name(), printOnly);
      part.cases.run(report);
      report.publish();
    }
    return 0;
  }
}

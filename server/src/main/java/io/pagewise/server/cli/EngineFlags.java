package io.pagewise.server.cli;

import com.sun.management.OperatingSystemMXBean;
import io.pagewise.engine.EngineOptions;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The flags that say how much of the machine queries may use.
final class EngineFlags {
  private static final long LEAST_MEMORY = 16L << 20;

  @Option(
      names = "--threads",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "Worker threads. Default: one for each core.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description =
          "The limit for all queries and the cache. Default: half of the machine's memory.")
  @Nullable Long memory;

  @Option(
      names = "--cache",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "The column cache; 0 turns it off. Default: half of --memory, or 0 for query.")
  @Nullable Long cache;

  /// @param longLived whether the process will see tables again, which makes the cache worth
  ///   filling
  EngineOptions options(boolean longLived, Path tempDirectory) {
    long limit =
        memory != null
            ? memory
            : ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize()
                / 2;
    if (limit < LEAST_MEMORY) {
      throw SourceFlags.invalid(
          "--memory is " + limit + " bytes, and must be at least 16MB",
          "Give a unit, as in --memory 2GB.");
    }
    if (cache != null && cache > limit) {
      throw SourceFlags.invalid(
          "--cache is larger than --memory, which includes it",
          "Lower --cache, or raise --memory.");
    }
    return new EngineOptions(
        threads, limit, cache != null ? cache : longLived ? limit / 2 : 0, tempDirectory);
  }
}

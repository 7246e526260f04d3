package io.pagewise.server.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/// The user's folder for files that may be deleted.
final class UserCache {
  private UserCache() {}

  /// Empty if it cannot be written to.
  static Optional<Path> folder() {
    String configured = System.getenv("XDG_CACHE_HOME");
    Path home = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
    Path cache =
        (configured == null || configured.isEmpty() ? home.resolve(".cache") : Path.of(configured))
            .resolve("pagewise");
    boolean usable =
        (cache.toFile().mkdirs() || Files.isDirectory(cache)) && Files.isWritable(cache);
    return usable ? Optional.of(cache) : Optional.empty();
  }
}

package io.pagewise.source.backup;

import io.pagewise.source.codec.SaltedAes;
import io.pagewise.types.memory.DiskQuota;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What a user asked to open. It holds secrets, so it does not print.
///
/// @param location a path, or `s3://bucket/prefix`
/// @param tablespaces the new location of each tablespace that has moved, by its recorded one
/// @param walLocation an archive besides the source's own WAL
/// @param stanza the stanza or server, where a repository has several
/// @param passphrase that of a pgBackRest repository
/// @param environment where the `AWS_*` settings are looked up, but for credentials
/// @param fetchCache the most bytes of local copies, or null for half of the free space
/// @param followed whether more WAL is awaited, so that an archive may still be empty
public record SourceRequest(
    String location,
    Map<Path, Path> tablespaces,
    @Nullable String walLocation,
    @Nullable String stanza,
    @Nullable String passphrase,
    Map<String, String> environment,
    Path tempDirectory,
    DiskQuota quota,
    @Nullable Long fetchCache,
    boolean followed) {
  @Nullable SaltedAes cipher() {
    return passphrase == null ? null : new SaltedAes(passphrase);
  }

  @Override
  public String toString() {
    return "a request for a source";
  }
}

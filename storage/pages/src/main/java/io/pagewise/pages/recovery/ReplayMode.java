package io.pagewise.pages.recovery;

/// How much WAL is read when a backup is opened.
public enum ReplayMode {
  /// All of it, up to the bound.
  WHOLE(32 << 20),

  /// Enough to be consistent. The rest is read as it is found in the archive.
  FOLLOWING(32 << 20),

  /// Enough to be consistent. The rest is read when a later point is asked for.
  ON_DEMAND(4 << 20);

  /// The index keeps this much in memory and spills the rest, and so do the rebuilt pages.
  final long memory;

  ReplayMode(long memory) {
    this.memory = memory;
  }
}

package io.pagewise.storage.page;

/// The pages of one fork, not yet verified.
public interface ForkPages {
  long blockCount();

  /// At least one and at most `maxBlocks` pages, starting at a block that exists. Raises
  /// [DamagedPageException] if the first of them cannot be supplied.
  PageRun read(long firstBlock, int maxBlocks);

  /// Hints that blocks will be read soon.
  void prefetch(long firstBlock, int count);

  /// The file that holds a block, within the data directory.
  String path(long block);
}

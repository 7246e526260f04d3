package io.pagewise.pages.page;

/// The pages of one fork, not yet verified.
public interface ForkPages {
  long blockCount();

  /// At least one and at most `maxBlocks` pages, starting at a block that exists, for the caller to
  /// close. Raises [DamagedPageException] if the first of them cannot be supplied.
  PageRun read(long firstBlock, int maxBlocks);

  /// Whether a block reads as its stored file has it, so that a pin of that file may serve for it.
  /// The caller has a run of this fork open.
  default boolean isInPlace(long block) {
    return false;
  }

  /// Whether each of its files can only be read from its start.
  default boolean isStreamed() {
    return false;
  }

  /// Hints that the blocks up to `endBlock` will soon be read for the first time.
  void prefetch(long firstBlock, long endBlock);

  /// Hints that a scan reads `count` blocks now, and may go on up to block `limit`.
  void prepareScan(long firstBlock, int count, long limit, boolean firstTime);

  /// The file that holds a block, within the data directory.
  String path(long block);
}

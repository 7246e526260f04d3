package io.pagewise.pages.page;

import io.pagewise.types.error.DamagedPageException;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;

/// One fork of a relation in one snapshot, whose pages are verified when they are first read. Safe
/// for use by many threads: two that race to verify a page store the same findings.
public class PagedFile {
  private static final int VERIFIED = 0x80;

  private final ForkPages pages;
  private final String owner;
  private final long blockCount;

  /// What this snapshot has learnt of each block: [#VERIFIED], and what [#inspect] said.
  private final BlockBytes notes;

  /// @param owner names the relation in messages: `table "orders"`
  public PagedFile(ForkPages pages, String owner) {
    this.pages = pages;
    this.owner = owner;
    this.blockCount = pages.blockCount();
    this.notes = new BlockBytes(blockCount);
  }

  /// The number of blocks. This also notices a file that has changed, so loops should ask once.
  public final long blockCount() {
    try {
      return pages.blockCount();
    } catch (PagewiseException e) {
      throw ofOwner(e);
    }
  }

  /// See [ForkPages#isStreamed].
  public final boolean isStreamed() {
    return pages.isStreamed();
  }

  /// Raises an error if a file has changed.
  public final void checkUnchanged() {
    var _ = blockCount();
  }

  /// At least one and at most `maxBlocks` verified pages, for the caller to close. A block past the
  /// end raises XX001.
  public final PageRun read(long firstBlock, int maxBlocks) {
    PageRun run = pin(firstBlock, maxBlocks);
    try {
      for (int i = 0; i < run.count(); i++) {
        verified(run, i, firstBlock + i);
      }
      return run;
    } catch (Throwable e) {
      run.close();
      throw e;
    }
  }

  /// The same pages, of which each must pass [#verified] before it is used. A scan that verifies
  /// them one by one decodes each while it is still in the processor's cache.
  public final PageRun pin(long firstBlock, int maxBlocks) {
    if (firstBlock < 0 || firstBlock >= blockCount) {
      throw corrupt(firstBlock, "the relation has only " + blockCount + " blocks");
    }
    try {
      return pages.read(firstBlock, maxBlocks);
    } catch (DamagedPageException | PagewiseException | InternalError e) {
      throw unreadable(firstBlock, e);
    }
  }

  /// The address of one page of a run, which is the page of `block`.
  public final long verified(PageRun run, int inRun, long block) {
    if (notes.get(block) == 0) {
      try {
        verify(run, inRun, block);
      } catch (DamagedPageException | PagewiseException | InternalError e) {
        throw unreadable(block, e);
      }
    }
    return run.address() + (long) inRun * Page.SIZE;
  }

  /// The address of a verified page if the pin of a run from `runBlock` holds it too, or else 0.
  final long verifiedNear(PageRun run, long runBlock, long block) {
    return run.reaches(block - runBlock) && pages.isInPlace(block)
        ? verified(run, (int) (block - runBlock), block)
        : 0;
  }

  /// Whether a block exists and has not been read yet, so that it may still be on the device.
  public final boolean isUnread(long block) {
    return block >= 0 && block < blockCount && notes.get(block) == 0;
  }

  final void prefetch(long firstBlock, long endBlock) {
    pages.prefetch(firstBlock, endBlock);
  }

  /// Tells that a scan reads `count` blocks now, and may go on up to block `limit`. If they are not
  /// in memory, the device starts on them and on those that follow.
  public final void prepareScan(long firstBlock, int count, long limit) {
    if (firstBlock < blockCount) {
      try {
        pages.prepareScan(firstBlock, count, limit, isUnread(firstBlock));
      } catch (PagewiseException _) {
        // The read that follows reports it, with the relation's name.
      }
    }
  }

  /// The XX001 error that names this relation, the file and the block.
  public final PagewiseException corrupt(long block, String cause) {
    return new PagewiseException(
            SqlState.DATA_CORRUPTED,
            "cannot read block "
                + block
                + " of "
                + owner
                + " in file \""
                + path(block)
                + "\": "
                + cause)
        .withHint(
            "Run \"pagewise check\" to list all damage. If these files were copied from a running server, take a new backup.");
  }

  /// The file that holds a block, within the data directory.
  public final String path(long block) {
    return pages.path(block);
  }

  /// Checks the contents of a page whose header is sound, raising [DamagedPageException].
  ///
  /// @return seven bits to keep for this snapshot
  protected int inspect(long page, long block) {
    return 0;
  }

  /// What [#inspect] said of a block that has been read.
  protected final int findings(long block) {
    return notes.get(block) & ~VERIFIED;
  }

  private void verify(PageRun run, int inRun, long block) {
    run.verify(inRun, block);
    notes.set(block, VERIFIED | inspect(run.address() + (long) inRun * Page.SIZE, block));
  }

  private PagewiseException unreadable(long block, Throwable cause) {
    return switch (cause) {
      case DamagedPageException e -> corrupt(block, e.cause());
      case PagewiseException e -> ofOwner(e);
      default -> corrupt(block, "the file has shrunk, or its device has failed");
    };
  }

  /// Whether an error of a read is about the file that holds the page, such as a fetch that failed.
  /// It then has its own advice.
  public static boolean isOfFile(PagewiseException error) {
    return error.getCause() instanceof PagewiseException
        && error.state() != SqlState.FEATURE_NOT_SUPPORTED;
  }

  private PagewiseException ofOwner(PagewiseException cause) {
    var error =
        new PagewiseException(
            cause.state(), "cannot read " + owner + ": " + cause.message(), cause);
    String hint = cause.hint();
    return hint == null ? error : error.withHint(hint);
  }
}

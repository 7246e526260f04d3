package io.pagewise.engine.index;

import io.pagewise.pages.btree.BTreeMeta;
import io.pagewise.pages.btree.BTreePage;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.page.PageCursor;
import io.pagewise.pages.page.PagedFile;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;

/// The pages of one B-tree, with every link checked before it is followed.
final class IndexPages {
  static final String HINT =
      "Run \"SET enable_indexscan = off\" to read the table without its indexes.";

  private final PagedFile file;
  private final String name;
  private final long blocks;
  private final BTreeMeta meta;

  IndexPages(PagedFile file, String name) {
    this.file = file;
    this.name = name;
    this.blocks = file.blockCount();
    try {
      this.meta = BTreeMeta.read(file);
    } catch (PagewiseException e) {
      throw advise(e);
    }
    if (meta.fastLevel() < 0 || meta.fastLevel() >= blocks) {
      throw damaged(0, "the tree's height is impossible");
    }
  }

  static PagewiseException advise(PagewiseException error) {
    return PagedFile.isOfFile(error) ? error : error.withHint(HINT);
  }

  PagedFile file() {
    return file;
  }

  BTreeMeta meta() {
    return meta;
  }

  long blocks() {
    return blocks;
  }

  /// Moves a cursor to `block`, to which block `from` links as a page of `level`.
  long read(PageCursor cursor, long block, int level, long from) {
    if (block <= 0 || block >= blocks) {
      throw damaged(from, "it links to block " + block + ", which does not exist");
    }
    long page;
    try {
      page = cursor.moveTo(block);
    } catch (PagewiseException e) {
      throw advise(e);
    }

    if (Page.isNew(page) || BTreePage.level(page) != level) {
      throw damaged(
          block,
          "block " + from + " links to it as a page of level " + level + ", which it is not");
    }
    return page;
  }

  /// A sibling of block `from`, which must link back.
  long sibling(PageCursor cursor, long block, int level, long from, int direction) {
    long page = read(cursor, block, level, from);
    if ((direction > 0 ? BTreePage.left(page) : BTreePage.right(page)) != from) {
      throw damaged(block, "it does not link back to its sibling, block " + from);
    }
    return page;
  }

  PagewiseException damaged(long block, String cause) {
    return damaged(file, name, block, cause);
  }

  static PagewiseException damaged(PagedFile file, String name, long block, String cause) {
    return new PagewiseException(
            SqlState.INDEX_CORRUPTED,
            "block %d of index \"%s\" in file \"%s\" is damaged: %s"
                .formatted(block, name, file.path(block), cause))
        .withHint(HINT);
  }
}

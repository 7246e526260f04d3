package io.pagewise.engine.scan;

import io.pagewise.engine.tuple.Varlenas;
import io.pagewise.pages.heap.HeapFile;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.varlena.Varlena;

/// Expands the values of a chunk that is decoded for the cache. No query has asked for them all, so
/// it gives up on those that are damaged or would fetch more than the chunk's own size.
final class ChunkToast implements Varlenas.Detoaster {
  private final HeapFile heap;
  private long allowance;

  /// The columns should be read from pages, which fetches only what a query needs.
  static final class Declined extends RuntimeException {
    private static final long serialVersionUID = 1;

    Declined() {
      super(null, null, false, false);
    }
  }

  ChunkToast(HeapFile heap, long allowance) {
    this.heap = heap;
    this.allowance = allowance;
  }

  @Override
  public byte[] detoast(long varlena, long tupleEnd, long block) {
    allowance -= Varlena.externalSize(varlena, tupleEnd);
    if (allowance < 0) {
      throw new Declined();
    }
    try {
      return heap.detoast(varlena, tupleEnd, block);
    } catch (PagewiseException e) {
      throw e.state() == SqlState.DATA_CORRUPTED ? new Declined() : e;
    }
  }
}

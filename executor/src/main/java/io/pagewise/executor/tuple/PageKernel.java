package io.pagewise.executor.tuple;

import io.pagewise.executor.compile.Kernel;
import io.pagewise.executor.vector.Batch;

/// The base of the page loops that [PageLoop] generates.
public abstract class PageKernel extends Kernel implements PageDecoder {
  static final String SIGNATURE =
      "public int decode(long page, long block, int[] items, int from, int to, long table, Batch out)";

  @Override
  public abstract int decode(
      long page, long block, int[] items, int from, int to, long table, Batch out);
}

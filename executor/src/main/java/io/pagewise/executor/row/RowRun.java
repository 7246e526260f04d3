package io.pagewise.executor.row;

/// Rows that lie one after another, at most a batch of them.
public record RowRun(long address, int count, int rowSize) {
  /// Lists the addresses of the rows.
  public void fill(long[] rows) {
    for (int i = 0; i < count; i++) {
      rows[i] = address + (long) i * rowSize;
    }
  }
}

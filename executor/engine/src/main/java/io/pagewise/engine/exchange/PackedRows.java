package io.pagewise.engine.exchange;

import java.util.List;
import org.apache.arrow.memory.ArrowBuf;

/// Rows in Arrow buffers that mean the same in any process. They are lent for one call.
///
/// The slots are those of a [Vector], except that a value which does not fit its slot is named by
/// its offset in `values`, in place of its address.
///
/// @param buffers for each column, its validity bitmap and then its slots
public record PackedRows(int count, List<ArrowBuf> buffers, ArrowBuf values) {
  /// The bytes of a bitmap, in whole words.
  static int bitmapBytes(int rows) {
    return Math.ceilDiv(rows, Long.SIZE) * Long.BYTES;
  }
}

package io.pagewise.server.format;

import io.pagewise.engine.bytes.ByteSink;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/// Writes one row of a batch.
public interface RowEncoder {
  void write(Batch batch, int row, ByteSink out);

  /// The layout of DataRow and of binary COPY: a count of columns, then each value after its
  /// length, which is -1 for NULL.
  static RowEncoder counted(List<Column> columns, IntPredicate binary, Dialect dialect) {
    var encoders = new ValueEncoder[columns.size()];
    Arrays.setAll(encoders, i -> ValueEncoder.of(columns.get(i).type(), binary.test(i), dialect));
    return (batch, row, out) -> {
      out.int16(encoders.length);
      for (int i = 0; i < encoders.length; i++) {
        Vector vector = batch.column(i);
        out.int32(-1);
        if (!vector.isNull(row)) {
          int start = out.size();
          encoders[i].write(vector, row, out);
          out.setInt32(start - Integer.BYTES, out.size() - start);
        }
      }
    };
  }
}

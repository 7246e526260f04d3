package io.pagewise.engine.exchange;

import io.pagewise.engine.vector.Views;
import io.pagewise.types.codec.ValueKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/// Shows [PackedRows] as Arrow vectors and back, without a copy. A column of 8-byte slots is an
/// `Int64`, and one of views a `FixedSizeBinary`. The long values travel beside the vectors.
public final class ArrowTransport {
  private ArrowTransport() {}

  public static Schema schema(List<ValueKind> kinds) {
    List<Field> fields = new ArrayList<>();
    for (ValueKind kind : kinds) {
      fields.add(
          Field.nullable(
              "c" + fields.size(),
              kind == ValueKind.BYTES
                  ? new ArrowType.FixedSizeBinary(Views.SIZE)
                  : new ArrowType.Int(Long.SIZE, true)));
    }
    return new Schema(fields);
  }

  /// Makes `to` share the buffers of `rows`.
  public static void load(PackedRows rows, VectorSchemaRoot to) {
    for (int column = 0; column < to.getFieldVectors().size(); column++) {
      List<ArrowBuf> own = rows.buffers().subList(2 * column, 2 * column + 2);
      int nulls = BitVectorHelper.getNullCount(own.getFirst(), rows.count());
      to.getVector(column).loadFieldBuffers(new ArrowFieldNode(rows.count(), nulls), own);
    }
    to.setRowCount(rows.count());
  }

  public static PackedRows rows(VectorSchemaRoot from, ArrowBuf values) {
    List<ArrowBuf> buffers = new ArrayList<>();
    for (FieldVector vector : from.getFieldVectors()) {
      buffers.add(vector.getValidityBuffer());
      buffers.add(vector.getDataBuffer());
    }
    return new PackedRows(from.getRowCount(), buffers, values);
  }
}

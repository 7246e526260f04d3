package io.pagewise.engine.bytes;

import io.pagewise.engine.vector.Vector;
import io.pagewise.engine.vector.Views;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.ValueKind;
import io.pagewise.types.memory.Bytes;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/// Collects values into a one-dimensional array, in the form that [StoredArray] reads.
public final class ArrayWriter {
  private static final int VARLENA_HEADER = 4;

  private final PgType type;
  private final ByteSink data = new ByteSink(0);
  private @Nullable BitSet nulls;
  private int size;

  public ArrayWriter(PgType elementType) {
    this.type = elementType;
  }

  public static boolean serves(PgType elementType) {
    return StoredArray.isPlain(elementType);
  }

  public int size() {
    return size;
  }

  /// About how large the array is.
  public long bytes() {
    return (long) data.size() + size / Byte.SIZE;
  }

  /// The bytes of heap that it holds.
  public long capacity() {
    return data.array().length + (nulls == null ? 0 : nulls.size() / Byte.SIZE);
  }

  public void add(@Nullable Object value) {
    if (value == null) {
      nulls = nulls == null ? new BitSet() : nulls;
      nulls.set(size++);
    } else {
      byte[] bytes = type.codec().encode(value);
      begin(bytes.length).bytes(bytes).align(type.alignment());
    }
  }

  public void add(Vector vector, int row) {
    if (vector.isNull(row)) {
      add(null);
    } else if (vector.kind() == ValueKind.BYTES) {
      begin(Views.length(vector.view(row))).view(vector.view(row));
      data.align(type.alignment());
    } else if (vector.kind() != ValueKind.DECIMAL && type.length() == Long.BYTES) {
      begin(Long.BYTES).bytes(vector.slot(row), Long.BYTES);
    } else if (vector.kind() == ValueKind.LONG && type.length() == Integer.BYTES) {
      begin(Integer.BYTES).storedInt32((int) vector.getLong(row));
    } else {
      add(vector.get(row));
    }
  }

  private ByteSink begin(int length) {
    size++;
    return type.length() < 0 ? data.storedInt32((length + VARLENA_HEADER) << 2) : data;
  }

  public byte[] toBytes() {
    int bitmap = nulls == null ? 0 : (size + 7) / 8;
    int offset = Bytes.align(VARLENA_HEADER + StoredArray.HEADER + 8 + bitmap, 8);
    var out = new ByteSink(offset - VARLENA_HEADER + data.size());
    out.storedInt32(1).storedInt32(nulls == null ? 0 : offset).storedInt32(type.oid());
    out.storedInt32(size).storedInt32(1);
    if (nulls != null) {
      var present = new BitSet();
      present.set(0, size);
      present.andNot(nulls);
      out.bytes(Arrays.copyOf(present.toByteArray(), offset - VARLENA_HEADER - out.size()));
    }
    return out.bytes(data.array(), 0, data.size()).array();
  }
}

package io.pagewise.functions.aggregate;

import io.pagewise.engine.bytes.ByteSink;
import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.StoredAccumulator;
import io.pagewise.engine.vector.Vector;
import io.pagewise.types.codec.Codec;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// `string_agg`, of `text` or `bytea`.
final class Concatenation implements StoredAccumulator {
  private final Codec codec;
  private @Nullable ByteSink bytes;

  Concatenation(Codec codec) {
    this.codec = codec;
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    Object value = arguments[0];
    Object delimiter = arguments[1];
    if (value != null) {
      if (bytes != null && delimiter != null) {
        bytes.bytes(codec.encode(delimiter));
      }
      Arguments.checkedLength(started().bytes(codec.encode(value)).size());
    }
  }

  @Override
  public void add(Vector[] arguments, int row) {
    if (!arguments[0].isNull(row)) {
      if (bytes != null) {
        // The view of a NULL is empty.
        bytes.view(arguments[1].view(row));
      }
      Arguments.checkedLength(started().view(arguments[0].view(row)).size());
    }
  }

  private ByteSink started() {
    bytes = bytes == null ? new ByteSink(0) : bytes;
    return bytes;
  }

  @Override
  public byte @Nullable [] storedResult() {
    return bytes == null ? null : Arrays.copyOf(bytes.array(), bytes.size());
  }

  @Override
  public @Nullable Object result() {
    byte[] stored = storedResult();
    return stored == null ? null : codec.decode(stored);
  }

  @Override
  public long estimatedBytes() {
    return 2L * Footprint.OBJECT + (bytes == null ? 0 : bytes.array().length);
  }
}

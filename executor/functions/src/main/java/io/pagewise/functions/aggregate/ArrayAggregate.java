package io.pagewise.functions.aggregate;

import io.pagewise.engine.bytes.ArrayWriter;
import io.pagewise.engine.function.Accumulator;
import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.StoredAccumulator;
import io.pagewise.engine.vector.Vector;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.PgType;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// `array_agg` of values that are no arrays themselves.
final class ArrayAggregate implements StoredAccumulator {
  private final Codec arrays;
  private final ArrayWriter elements;

  private ArrayAggregate(Codec arrays, PgType elementType) {
    this.arrays = arrays;
    this.elements = new ArrayWriter(elementType);
  }

  static Supplier<Accumulator> factory(CallContext context) {
    PgType result = context.types().get(context.resultType().oid());
    PgType element = context.types().get(context.argumentType(0).oid());
    return result.elementType() == element.oid() && ArrayWriter.serves(element)
        ? () -> new ArrayAggregate(result.codec(), element)
        : Collected.arrays(context);
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    elements.add(arguments[0]);
    checkSize();
  }

  @Override
  public void add(Vector[] arguments, int row) {
    elements.add(arguments[0], row);
    checkSize();
  }

  private void checkSize() {
    Arguments.checkedLength(elements.bytes());
  }

  @Override
  public byte @Nullable [] storedResult() {
    return elements.size() == 0 ? null : elements.toBytes();
  }

  @Override
  public @Nullable Object result() {
    return elements.size() == 0 ? null : arrays.decode(elements.toBytes());
  }

  @Override
  public long estimatedBytes() {
    return 3L * Footprint.OBJECT + elements.capacity();
  }
}

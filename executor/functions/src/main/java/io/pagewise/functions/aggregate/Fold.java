package io.pagewise.functions.aggregate;

import io.pagewise.engine.function.Accumulator;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Combines the values that are not NULL with an associative operator.
///
/// Its partial state is the count of values, then the stored form of their combination.
final class Fold implements Accumulator {
  private record Rules(
      Codec codec, BinaryOperator<Object> combine, BiFunction<Object, Long, Object> finish) {}

  private final Rules rules;
  private @Nullable Object value;
  private long count;

  private Fold(Rules rules) {
    this.rules = rules;
  }

  static Supplier<Accumulator> factory(CallContext context, BinaryOperator<Object> combine) {
    return factory(context, combine, (value, _) -> value);
  }

  /// @param finish makes the result of the combined value and the count
  static Supplier<Accumulator> factory(
      CallContext context,
      BinaryOperator<Object> combine,
      BiFunction<Object, Long, Object> finish) {
    Rules rules = new Rules(context.codec(context.resultType().oid()), combine, finish);
    return () -> new Fold(rules);
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    Object next = arguments[0];
    if (next != null) {
      take(next, 1);
    }
  }

  private void take(Object next, long values) {
    value = value == null ? next : rules.combine().apply(value, next);
    count += values;
  }

  @Override
  public @Nullable Object result() {
    return value == null ? null : rules.finish().apply(value, count);
  }

  @Override
  public long estimatedBytes() {
    return Footprint.OBJECT + Footprint.of(value);
  }

  @Override
  public byte[] state() {
    return DatumWriter.stored()
        .i64(count)
        .bytes(value == null ? new byte[0] : rules.codec().encode(value))
        .toBytes();
  }

  @Override
  public void absorb(Accumulator other) {
    var fold = (Fold) other;
    if (fold.value != null) {
      take(fold.value, fold.count);
    }
  }

  @Override
  public void merge(byte[] state) {
    DatumReader in = DatumReader.stored(state, "aggregate state");
    long values = in.i64();
    if (values > 0) {
      take(rules.codec().decode(in.rest()), values);
    }
  }
}

package io.pagewise.functions.aggregate;

import io.pagewise.engine.function.Accumulator;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.CollectedArrays;
import io.pagewise.functions.special.RangeFunctions;
import io.pagewise.functions.xml.XmlConstructors;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.Multirange;
import io.pagewise.types.value.RangeValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Keeps every value, NULLs included, for an aggregate that needs them all at once.
final class Collected implements Accumulator {
  private final Function<List<@Nullable Object>, @Nullable Object> finish;
  private final List<@Nullable Object> values = new ArrayList<>();
  private long bytes = 2L * Footprint.OBJECT;

  private Collected(Function<List<@Nullable Object>, @Nullable Object> finish) {
    this.finish = finish;
  }

  static Supplier<Accumulator> arrays(CallContext context) {
    var arrays =
        new CollectedArrays(context.argumentType(0), context.resultType(), context.types());
    return () -> new Collected(arrays::of);
  }

  static Supplier<Accumulator> xml() {
    return () -> new Collected(values -> XmlConstructors.concatenate(values.toArray()));
  }

  static Supplier<Accumulator> multiranges(CallContext context) {
    int rangeType = context.types().get(context.resultType().oid()).rangeType();
    return () ->
        new Collected(
            values -> {
              List<RangeValue> ranges = new ArrayList<>();
              for (Object value : values) {
                if (value != null) {
                  ranges.addAll(
                      value instanceof Multirange multirange
                          ? multirange.ranges()
                          : List.of((RangeValue) value));
                }
              }
              return values.stream().allMatch(Objects::isNull)
                  ? null
                  : RangeFunctions.multirange(context, ArrayValue.of(rangeType, ranges));
            });
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    values.add(arguments[0]);
    bytes += Footprint.of(arguments[0]);
  }

  @Override
  public @Nullable Object result() {
    return values.isEmpty() ? null : finish.apply(values);
  }

  @Override
  public long estimatedBytes() {
    return bytes;
  }
}

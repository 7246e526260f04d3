package io.pagewise.functions.aggregate;

import io.pagewise.engine.function.Accumulator;
import io.pagewise.functions.number.NumericPowers;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.Numeric;
import io.pagewise.types.value.NumericMath;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The count, sum and sum of squares of integers or numerics.
final class ExactMoments implements Accumulator {
  private final boolean keepsSquares;
  private final Function<ExactMoments, @Nullable Object> finish;
  private long count;
  private Numeric sum = Numeric.ZERO;
  private Numeric squares = Numeric.ZERO;

  /// @param finish makes the result, if there was any value
  ExactMoments(boolean keepsSquares, Function<ExactMoments, @Nullable Object> finish) {
    this.keepsSquares = keepsSquares;
    this.finish = finish;
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    Object argument = arguments[0];
    if (argument != null) {
      Numeric value = argument instanceof Long integer ? Numeric.of(integer) : (Numeric) argument;
      count++;
      sum = NumericMath.add(sum, value);
      squares =
          keepsSquares ? NumericMath.add(squares, NumericMath.multiply(value, value)) : squares;
    }
  }

  @Override
  public @Nullable Object result() {
    return count == 0 ? null : finish.apply(this);
  }

  Numeric sum() {
    return sum;
  }

  Numeric average() {
    return NumericMath.divide(sum, Numeric.of(count));
  }

  /// The variance, or with `root` the standard deviation.
  @Nullable Numeric spread(boolean sample, boolean root) {
    if (sample && count == 1) {
      return null;
    }
    if (!sum.isFinite()) {
      return Numeric.NAN;
    }
    BigDecimal n = BigDecimal.valueOf(count);
    BigDecimal numerator = n.multiply(squares.toBigDecimal()).subtract(sum.toBigDecimal().pow(2));
    if (numerator.signum() <= 0) {
      return Numeric.ZERO;
    }
    BigDecimal denominator = n.multiply(sample ? n.subtract(BigDecimal.ONE) : n);
    int scale = NumericMath.divisionScale(numerator, denominator);
    BigDecimal variance = numerator.divide(denominator, scale, RoundingMode.HALF_UP);
    return Numeric.of(root ? NumericPowers.sqrt(variance, scale) : variance);
  }

  @Override
  public long estimatedBytes() {
    return Footprint.OBJECT + 2 * Footprint.of(sum);
  }

  @Override
  public byte[] state() {
    return DatumWriter.stored().i64(count).counted(sum.encode()).bytes(squares.encode()).toBytes();
  }

  @Override
  public void absorb(Accumulator other) {
    var moments = (ExactMoments) other;
    count += moments.count;
    sum = NumericMath.add(sum, moments.sum);
    squares = keepsSquares ? NumericMath.add(squares, moments.squares) : squares;
  }

  @Override
  public void merge(byte[] state) {
    DatumReader in = DatumReader.stored(state, "aggregate state");
    count += in.i64();
    sum = NumericMath.add(sum, Numeric.decode(in.bytes(in.i32())));
    squares = NumericMath.add(squares, Numeric.decode(in.rest()));
  }
}

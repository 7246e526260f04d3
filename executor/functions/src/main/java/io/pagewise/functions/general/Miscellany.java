package io.pagewise.functions.general;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.Trait;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.Numeric;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Counting NULLs, telling of types, random numbers and sleep.
public final class Miscellany {
  private static final long NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private Miscellany() {}

  @Builtin("pg_num_nulls")
  public static @Nullable Long nulls(@Nullable Object @Nullable [] values) {
    return values == null
        ? null
        : Long.valueOf(Arrays.stream(values).filter(Objects::isNull).count());
  }

  @Builtin("pg_num_nonnulls")
  public static @Nullable Long nonNulls(@Nullable Object @Nullable [] values) {
    return values == null
        ? null
        : Long.valueOf(Arrays.stream(values).filter(Objects::nonNull).count());
  }

  @Builtin(
      value = "sql_definer_result",
      traits = {Trait.TOTAL, Trait.HIDES_BODY})
  public static @Nullable Object definerResult(@Nullable Object[] argumentsAndResult) {
    return argumentsAndResult[argumentsAndResult.length - 1];
  }

  /// A cast that reads or prints names under the search path of the function that holds it.
  @Builtin("sql_cast_through_text")
  public static Object castThroughText(CallContext context, Object value) {
    String text = context.argumentCodec(0).toText(value, context.settings());
    return context.codec(context.resultType().oid()).fromText(text, -1, context.settings());
  }

  @Builtin("pg_typeof")
  public static long typeOf(CallContext context, @Nullable Object value) {
    return Integer.toUnsignedLong(context.argumentType(0).oid());
  }

  /// For a value that was computed. The binder sends a stored one elsewhere.
  @Builtin(value = "pg_column_size", traits = Trait.STORED_SIZE)
  public static int size(CallContext context, Object value) {
    PgType type = context.types().get(context.argumentType(0).oid());
    if (type.oid() == Oids.RECORD || type.elementType() == Oids.RECORD) {
      throw PagewiseException.unsupported("pg_column_size of an anonymous row");
    }
    return type.length() > 0
        ? type.length()
        : type.codec().encode(value).length + (type.length() == -1 ? Integer.BYTES : 1);
  }

  @Builtin(value = "pg_column_compression", traits = Trait.STORED_COMPRESSION)
  public static @Nullable String compression(Object value) {
    return null;
  }

  @Builtin("oidvectortypes")
  public static String typeNames(CallContext context, ArrayValue types) {
    return Stream.of(types.elements())
        .map(
            oid ->
                context
                    .types()
                    .names()
                    .format(
                        ((Long) requireNonNull(oid)).intValue(), context.settings().searchPath()))
        .collect(Collectors.joining(", "));
  }

  /// `name[index]`: a name is an array of 64 bytes, counted from 0 and padded with zeros.
  @Builtin("sql_name_byte")
  public static @Nullable Long nameByte(CallContext context, String name, int index) {
    byte[] bytes =
        Arrays.copyOf(
            context.codec(Oids.NAME).encode(name), context.types().get(Oids.NAME).length());
    return index < 0 || index >= bytes.length ? null : Long.valueOf(bytes[index] & 0xFF);
  }

  @Builtin("drandom")
  public static double random() {
    return ThreadLocalRandom.current().nextDouble();
  }

  @Builtin("drandom_normal")
  public static double randomNormal(double mean, double deviation) {
    return mean + deviation * ThreadLocalRandom.current().nextGaussian();
  }

  @Builtin({"int4random", "int8random"})
  public static long randomInteger(long low, long high) {
    return randomNumeric(Numeric.of(low), Numeric.of(high)).toBigDecimal().longValue();
  }

  @Builtin("numeric_random")
  public static Numeric randomNumeric(Numeric low, Numeric high) {
    if (!low.isFinite() || !high.isFinite()) {
      throw Arguments.invalid(
          (low.isFinite() ? "upper" : "lower")
              + " bound cannot be "
              + ((low.isFinite() ? high : low).isNaN() ? "NaN" : "infinity"));
    }
    BigDecimal span = high.toBigDecimal().subtract(low.toBigDecimal());
    if (span.signum() < 0) {
      throw Arguments.invalid("lower bound must be less than or equal to upper bound");
    }
    BigInteger steps;
    do {
      steps = new BigInteger(span.unscaledValue().bitLength(), ThreadLocalRandom.current());
    } while (steps.compareTo(span.unscaledValue()) > 0);
    return Numeric.of(low.toBigDecimal().add(new BigDecimal(steps, span.scale())));
  }

  @Builtin("pg_sleep")
  public static long sleep(CallContext context, double seconds) {
    long start = System.nanoTime();
    long total = (long) (seconds * 1e9);
    for (long left = total; left > 0; left = total - (System.nanoTime() - start)) {
      LockSupport.parkNanos(Math.min(left, NAP_NANOS));
      context.checkCancelled();
    }
    return 0;
  }
}

package io.pagewise.functions.aggregate;

import static io.pagewise.engine.function.Trait.MERGEABLE;
import static io.pagewise.engine.function.Trait.ORDER_BLIND;
import static io.pagewise.engine.function.Trait.SHOWS_ORDER;
import static io.pagewise.engine.function.Trait.ZERO_FOR_NO_ROWS;

import io.pagewise.engine.function.Accumulator;
import io.pagewise.engine.function.AggregateFunction;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.Trait;
import io.pagewise.functions.datetime.IntervalFunctions;
import io.pagewise.functions.number.FloatFunctions;
import io.pagewise.functions.number.IntegerFunctions;
import io.pagewise.functions.special.BitFunctions;
import io.pagewise.functions.special.MoneyFunctions;
import io.pagewise.functions.special.RangeFunctions;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.ValueKind;
import io.pagewise.types.system.TypeKind;
import io.pagewise.types.value.BitString;
import io.pagewise.types.value.Interval;
import io.pagewise.types.value.RangeValue;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;

/// The built-in aggregates, by their names.
public enum BuiltinAggregate implements AggregateFunction {
  COUNT(Reduction.COUNT, MERGEABLE, ORDER_BLIND, ZERO_FOR_NO_ROWS),
  SUM(Reduction.SUM, MERGEABLE, ORDER_BLIND),
  AVG(Reduction.AVERAGE, MERGEABLE, ORDER_BLIND),
  MIN(Reduction.LEAST, MERGEABLE, ORDER_BLIND),
  MAX(Reduction.GREATEST, MERGEABLE, ORDER_BLIND),
  BOOL_AND(Reduction.LEAST, MERGEABLE, ORDER_BLIND),
  EVERY(Reduction.LEAST, MERGEABLE, ORDER_BLIND),
  BOOL_OR(Reduction.GREATEST, MERGEABLE, ORDER_BLIND),
  REGR_COUNT(MERGEABLE, ZERO_FOR_NO_ROWS),
  ANY_VALUE(MERGEABLE, SHOWS_ORDER),
  BIT_AND(MERGEABLE),
  BIT_OR(MERGEABLE),
  BIT_XOR(MERGEABLE),
  VARIANCE(MERGEABLE),
  VAR_SAMP(MERGEABLE),
  VAR_POP(MERGEABLE),
  STDDEV(MERGEABLE),
  STDDEV_SAMP(MERGEABLE),
  STDDEV_POP(MERGEABLE),
  CORR(MERGEABLE),
  COVAR_POP(MERGEABLE),
  COVAR_SAMP(MERGEABLE),
  REGR_AVGX(MERGEABLE),
  REGR_AVGY(MERGEABLE),
  REGR_SXX(MERGEABLE),
  REGR_SYY(MERGEABLE),
  REGR_SXY(MERGEABLE),
  REGR_SLOPE(MERGEABLE),
  REGR_INTERCEPT(MERGEABLE),
  REGR_R2(MERGEABLE),
  STRING_AGG(SHOWS_ORDER),
  ARRAY_AGG(SHOWS_ORDER),
  XMLAGG(SHOWS_ORDER),
  RANGE_AGG(SHOWS_ORDER),
  RANGE_INTERSECT_AGG(SHOWS_ORDER),
  PERCENTILE_DISC,
  PERCENTILE_CONT,
  MODE,
  RANK,
  DENSE_RANK,
  PERCENT_RANK,
  CUME_DIST,
  JSON_AGG(SHOWS_ORDER),
  JSON_AGG_STRICT(SHOWS_ORDER),
  JSON_OBJECT_AGG(SHOWS_ORDER),
  JSON_OBJECT_AGG_STRICT(SHOWS_ORDER),
  JSON_OBJECT_AGG_UNIQUE(SHOWS_ORDER),
  JSON_OBJECT_AGG_UNIQUE_STRICT(SHOWS_ORDER),
  JSONB_AGG(SHOWS_ORDER),
  JSONB_AGG_STRICT(SHOWS_ORDER),
  JSONB_OBJECT_AGG(SHOWS_ORDER),
  JSONB_OBJECT_AGG_STRICT(SHOWS_ORDER),
  JSONB_OBJECT_AGG_UNIQUE(SHOWS_ORDER),
  JSONB_OBJECT_AGG_UNIQUE_STRICT(SHOWS_ORDER);

  private static final Map<String, AggregateFunction> BY_NAME = new HashMap<>();

  static {
    for (BuiltinAggregate aggregate : values()) {
      BY_NAME.put(aggregate.sqlName(), aggregate);
    }
  }

  private final Reduction reduction;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Set<Trait> traits;

  BuiltinAggregate(Trait... traits) {
    this(Reduction.NONE, traits);
  }

  BuiltinAggregate(Reduction reduction, Trait... traits) {
    this.reduction = reduction;
    this.traits = Set.of(traits);
  }

  public static Optional<AggregateFunction> find(String name) {
    return Optional.ofNullable(BY_NAME.get(name));
  }

  private String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public Set<Trait> traits() {
    return traits;
  }

  @Override
  public Reduction reduction() {
    return reduction;
  }

  @Override
  public Supplier<Accumulator> accumulators(CallContext context, List<Order> order) {
    String name = sqlName();
    return switch (this) {
      case COUNT, REGR_COUNT -> Count::new;
      case MIN, MAX -> extreme(context, this == MAX);
      case SUM -> sum(context);
      case AVG -> average(context);
      case ANY_VALUE -> Fold.factory(context, (first, _) -> first);
      case BOOL_AND, EVERY -> Fold.factory(context, (a, b) -> (Boolean) a && (Boolean) b);
      case BOOL_OR -> Fold.factory(context, (a, b) -> (Boolean) a || (Boolean) b);
      case BIT_AND -> bitwise(context, IntegerFunctions::and, BitFunctions::and);
      case BIT_OR -> bitwise(context, IntegerFunctions::or, BitFunctions::or);
      case BIT_XOR -> bitwise(context, IntegerFunctions::xor, BitFunctions::xor);
      case VARIANCE, VAR_SAMP, VAR_POP -> spread(context, this != VAR_POP, false);
      case STDDEV, STDDEV_SAMP, STDDEV_POP -> spread(context, this != STDDEV_POP, true);
      case CORR,
          COVAR_POP,
          COVAR_SAMP,
          REGR_AVGX,
          REGR_AVGY,
          REGR_SXX,
          REGR_SYY,
          REGR_SXY,
          REGR_SLOPE,
          REGR_INTERCEPT,
          REGR_R2 ->
          () -> new FloatMoments(moments -> moments.regression(name));
      case STRING_AGG -> () -> new Concatenation(context.codec(context.resultType().oid()));
      case ARRAY_AGG -> ArrayAggregate.factory(context);
      case JSONB_AGG -> () -> new JsonbArrayAggregate(context);
      case XMLAGG -> Collected.xml();
      case RANGE_AGG -> Collected.multiranges(context);
      case RANGE_INTERSECT_AGG -> intersection(context);
      case PERCENTILE_DISC, PERCENTILE_CONT, MODE, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST ->
          OrderedSet.factory(name, order, context);
      case JSON_AGG,
          JSON_AGG_STRICT,
          JSON_OBJECT_AGG,
          JSON_OBJECT_AGG_STRICT,
          JSON_OBJECT_AGG_UNIQUE,
          JSON_OBJECT_AGG_UNIQUE_STRICT,
          JSONB_AGG_STRICT,
          JSONB_OBJECT_AGG,
          JSONB_OBJECT_AGG_STRICT,
          JSONB_OBJECT_AGG_UNIQUE,
          JSONB_OBJECT_AGG_UNIQUE_STRICT ->
          JsonAggregate.factory(name, context);
    };
  }

  /// Of equal values, such as 1.0 and 1.00, PostgreSQL keeps the later one.
  private static Supplier<Accumulator> extreme(CallContext context, boolean greatest) {
    Comparator<Object> ascending = context.argumentCodec(0).order(context.collation());
    Comparator<Object> order = greatest ? ascending.reversed() : ascending;
    return Fold.factory(context, (kept, next) -> order.compare(kept, next) < 0 ? kept : next);
  }

  private static Supplier<Accumulator> sum(CallContext context) {
    return switch (baseType(context)) {
      case Oids.INT2, Oids.INT4 ->
          Fold.factory(context, (a, b) -> IntegerFunctions.add((Long) a, (Long) b));
      case Oids.FLOAT4 ->
          Fold.factory(
              context,
              (a, b) ->
                  (double)
                      FloatFunctions.addFloat4(
                          ((Double) a).floatValue(), ((Double) b).floatValue()));
      case Oids.FLOAT8 ->
          Fold.factory(context, (a, b) -> FloatFunctions.add((Double) a, (Double) b));
      case Oids.INTERVAL -> Fold.factory(context, BuiltinAggregate::addIntervals);
      case Oids.MONEY -> Fold.factory(context, (a, b) -> MoneyFunctions.add((Long) a, (Long) b));
      default -> () -> new ExactMoments(false, ExactMoments::sum);
    };
  }

  private static Supplier<Accumulator> average(CallContext context) {
    return switch (baseType(context)) {
      case Oids.FLOAT4, Oids.FLOAT8 -> () -> new FloatMoments(FloatMoments::average);
      case Oids.INTERVAL ->
          Fold.factory(
              context,
              BuiltinAggregate::addIntervals,
              (sum, count) -> IntervalFunctions.divide((Interval) sum, count.doubleValue()));
      default -> () -> new ExactMoments(false, ExactMoments::average);
    };
  }

  static Object addIntervals(Object a, Object b) {
    return IntervalFunctions.add((Interval) a, (Interval) b);
  }

  private static Supplier<Accumulator> spread(CallContext context, boolean sample, boolean root) {
    return context.resultType().oid() == Oids.FLOAT8
        ? () -> new FloatMoments(moments -> moments.spread(sample, root))
        : () -> new ExactMoments(true, moments -> moments.spread(sample, root));
  }

  private static Supplier<Accumulator> bitwise(
      CallContext context, BinaryOperator<Long> onIntegers, BinaryOperator<BitString> onBits) {
    return context.argumentCodec(0).kind() == ValueKind.LONG
        ? Fold.factory(context, (a, b) -> onIntegers.apply((Long) a, (Long) b))
        : Fold.factory(context, (a, b) -> onBits.apply((BitString) a, (BitString) b));
  }

  private static Supplier<Accumulator> intersection(CallContext context) {
    return isRange(context)
        ? Fold.factory(
            context,
            (a, b) -> RangeFunctions.rangeIntersection(context, (RangeValue) a, (RangeValue) b))
        : Fold.factory(context, (a, b) -> RangeFunctions.intersection(context, a, b));
  }

  private static int baseType(CallContext context) {
    return context.types().get(context.argumentType(0).oid()).base().oid();
  }

  private static boolean isRange(CallContext context) {
    return context.types().get(baseType(context)).typtype() == TypeKind.RANGE;
  }
}

package io.pagewise.functions.general;

import io.pagewise.engine.function.AggregateFunction;
import io.pagewise.engine.function.BuiltinProvider;
import io.pagewise.engine.function.WindowFunction;
import io.pagewise.functions.aggregate.BuiltinAggregate;
import io.pagewise.functions.aggregate.TransitionFunctions;
import io.pagewise.functions.array.ArrayBuilding;
import io.pagewise.functions.array.ArrayFunctions;
import io.pagewise.functions.array.ArraySlices;
import io.pagewise.functions.json.JsonBuilders;
import io.pagewise.functions.json.JsonFunctions;
import io.pagewise.functions.json.JsonRecords;
import io.pagewise.functions.json.JsonbEditing;
import io.pagewise.functions.json.JsonbFunctions;
import io.pagewise.functions.json.PathFunctions;
import io.pagewise.functions.number.FloatFunctions;
import io.pagewise.functions.number.FloatMath;
import io.pagewise.functions.number.IntegerFunctions;
import io.pagewise.functions.number.NumberPlacement;
import io.pagewise.functions.number.NumericFunctions;
import io.pagewise.functions.number.NumericOperators;
import io.pagewise.functions.number.NumericPowers;
import io.pagewise.functions.number.Series;
import io.pagewise.functions.regex.RegexFunctions;
import io.pagewise.functions.regex.SimilarTo;
import io.pagewise.functions.text.BinaryEncodings;
import io.pagewise.functions.text.ByteaFunctions;
import io.pagewise.functions.text.Conversions;
import io.pagewise.functions.text.Digests;
import io.pagewise.functions.text.Formatting;
import io.pagewise.functions.text.LikeFunctions;
import io.pagewise.functions.text.TextCasts;
import io.pagewise.functions.text.TextFunctions;
import io.pagewise.functions.text.UnicodeFunctions;
import io.pagewise.functions.window.WindowFunctions;
import java.util.List;
import java.util.Optional;

/// The built-ins of numbers, text, arrays and JSON, with all comparisons, aggregates and window
/// functions.
public final class CoreFunctions implements BuiltinProvider {
  /// Text has `texteq` and `textne`, but `text_lt` and so on.
  private static final String COMPARISONS =
      """
      int2* int4* int8* int24* int28* int42* int48* int82* int84* float4* float8* float48* float84*
      numeric_* bool* char* oid* tid* xid8* oidvector* name* name*text text*name bpchar* bytea*
      array_* record_* jsonb_* date_* time_* timetz_* timestamp_* interval_* uuid_* enum_* cash_*
      network_* macaddr_* macaddr8_* bit* range_* multirange_* pg_lsn_* tsvector_* tsquery_* text* text_*""";

  @Override
  public List<String> comparisons() {
    return List.of(COMPARISONS.replace('\n', ' ').split(" ", -1));
  }

  @Override
  public Optional<AggregateFunction> aggregate(String name) {
    return BuiltinAggregate.find(name);
  }

  @Override
  public Optional<WindowFunction.Factory> window(String symbol) {
    return WindowFunctions.find(symbol);
  }

  @Override
  public List<Class<?>> classes() {
    return List.of(
        IntegerFunctions.class,
        NumericOperators.class,
        NumericFunctions.class,
        FloatFunctions.class,
        TextFunctions.class,
        TextCasts.class,
        LikeFunctions.class,
        ArrayFunctions.class,
        JsonbFunctions.class,
        JsonFunctions.class,
        Series.class,
        RegexFunctions.class,
        Formatting.class,
        Miscellany.class,
        TypeSupport.class,
        Ordering.class,
        NumericPowers.class,
        FloatMath.class,
        NumberPlacement.class,
        ArrayBuilding.class,
        ArraySlices.class,
        SimilarTo.class,
        ByteaFunctions.class,
        Digests.class,
        BinaryEncodings.class,
        UnicodeFunctions.class,
        JsonBuilders.class,
        JsonbEditing.class,
        JsonRecords.class,
        Conversions.class,
        PathFunctions.class,
        SequenceFunctions.class,
        TransitionFunctions.class);
  }
}

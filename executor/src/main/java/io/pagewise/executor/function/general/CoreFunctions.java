package io.pagewise.executor.function.general;

import io.pagewise.executor.function.BuiltinProvider;
import io.pagewise.executor.function.aggregate.TransitionFunctions;
import io.pagewise.executor.function.array.ArrayBuilding;
import io.pagewise.executor.function.array.ArrayFunctions;
import io.pagewise.executor.function.array.ArraySlices;
import io.pagewise.executor.function.json.JsonBuilders;
import io.pagewise.executor.function.json.JsonFunctions;
import io.pagewise.executor.function.json.JsonRecords;
import io.pagewise.executor.function.json.JsonbEditing;
import io.pagewise.executor.function.json.JsonbFunctions;
import io.pagewise.executor.function.json.PathFunctions;
import io.pagewise.executor.function.number.FloatFunctions;
import io.pagewise.executor.function.number.FloatMath;
import io.pagewise.executor.function.number.IntegerFunctions;
import io.pagewise.executor.function.number.NumberPlacement;
import io.pagewise.executor.function.number.NumericFunctions;
import io.pagewise.executor.function.number.NumericMath;
import io.pagewise.executor.function.number.NumericPowers;
import io.pagewise.executor.function.number.Series;
import io.pagewise.executor.function.regex.RegexFunctions;
import io.pagewise.executor.function.regex.SimilarTo;
import io.pagewise.executor.function.text.BinaryEncodings;
import io.pagewise.executor.function.text.ByteaFunctions;
import io.pagewise.executor.function.text.Conversions;
import io.pagewise.executor.function.text.Digests;
import io.pagewise.executor.function.text.Formatting;
import io.pagewise.executor.function.text.LikeFunctions;
import io.pagewise.executor.function.text.TextCasts;
import io.pagewise.executor.function.text.TextFunctions;
import io.pagewise.executor.function.text.UnicodeFunctions;
import java.util.List;

/// The built-ins of numbers, text, arrays and JSON.
public final class CoreFunctions implements BuiltinProvider {
  @Override
  public List<Class<?>> classes() {
    return List.of(
        IntegerFunctions.class,
        NumericMath.class,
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

package io.pagewise.extensions.vector;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.error.NumberErrors;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.BitString;
import io.pagewise.types.value.FloatText;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Casts and arithmetic of vectors.
public final class EmbeddingFunctions {
  private EmbeddingFunctions() {}

  private static Embedding result(CallContext call, Embedding value, int modifier) {
    return ((EmbeddingCodec) call.codec(call.resultType().oid())).fit(value, modifier);
  }

  @Builtin({
    "vector",
    "halfvec",
    "sparsevec",
    "vector_to_halfvec",
    "vector_to_sparsevec",
    "halfvec_to_vector",
    "halfvec_to_sparsevec",
    "sparsevec_to_vector",
    "sparsevec_to_halfvec"
  })
  public static Embedding cast(CallContext call, Embedding value, int modifier, boolean explicit) {
    return result(call, value, modifier);
  }

  @Builtin({"array_to_vector", "array_to_halfvec", "array_to_sparsevec"})
  public static Embedding ofArray(
      CallContext call, ArrayValue array, int modifier, boolean explicit) {
    if (array.dimensions().length > 1) {
      throw EmbeddingCodec.invalid("array must be 1-D");
    }
    List<Float> numbers =
        Arguments.withoutNulls(array)
            .map(
                element ->
                    element instanceof Number number
                        ? number.floatValue()
                        : FloatText.parseFloat(element.toString()))
            .toList();
    return result(call, Embedding.dense(numbers.size(), numbers::get), modifier);
  }

  @Builtin({"vector_to_float4", "halfvec_to_float4"})
  public static ArrayValue toArray(Embedding value, int modifier, boolean explicit) {
    return ArrayValue.of(
        Oids.FLOAT4,
        IntStream.range(0, value.dimensions()).mapToObj(i -> (double) value.at(i)).toList());
  }

  @Builtin({"vector_dims", "halfvec_vector_dims"})
  public static int dimensions(Embedding value) {
    return value.dimensions();
  }

  @Builtin({"l2_normalize", "halfvec_l2_normalize", "sparsevec_l2_normalize"})
  public static Embedding normalize(CallContext call, Embedding value) {
    double norm = Distances.norm(value);
    float[] given = value.values();
    float[] scaled = Embedding.dense(given.length, i -> norm > 0 ? given[i] / norm : 0).values();
    return result(call, new Embedding(value.dimensions(), value.places(), scaled), -1);
  }

  @Builtin({"vector_add", "halfvec_add"})
  public static Embedding add(CallContext call, Embedding left, Embedding right) {
    return combine(call, left, right, i -> left.at(i) + right.at(i));
  }

  @Builtin({"vector_sub", "halfvec_sub"})
  public static Embedding subtract(CallContext call, Embedding left, Embedding right) {
    return combine(call, left, right, i -> left.at(i) - right.at(i));
  }

  @Builtin({"vector_mul", "halfvec_mul"})
  public static Embedding multiply(CallContext call, Embedding left, Embedding right) {
    Embedding product = combine(call, left, right, i -> left.at(i) * right.at(i));
    if (IntStream.range(0, left.dimensions())
        .anyMatch(i -> product.at(i) == 0 && left.at(i) != 0 && right.at(i) != 0)) {
      throw NumberErrors.floatUnderflow();
    }
    return product;
  }

  private static Embedding combine(
      CallContext call, Embedding left, Embedding right, IntToDoubleFunction element) {
    Distances.requireAlike(left, right);
    if (IntStream.range(0, left.dimensions()).mapToDouble(element).anyMatch(Double::isInfinite)) {
      throw NumberErrors.floatOverflow();
    }
    return result(call, Embedding.dense(left.dimensions(), element), -1);
  }

  @Builtin({"vector_concat", "halfvec_concat"})
  public static Embedding concatenate(CallContext call, Embedding head, Embedding tail) {
    int split = head.dimensions();
    return result(
        call,
        Embedding.dense(
            split + tail.dimensions(), i -> i < split ? head.at(i) : tail.at(i - split)),
        -1);
  }

  @Builtin({"subvector", "halfvec_subvector"})
  public static Embedding part(CallContext call, Embedding value, int first, int count) {
    int start = Math.max(first, 1) - 1;
    long end = Math.min(value.dimensions(), (long) first + count - 1);
    return result(
        call, Embedding.dense((int) Math.max(end - start, 0), i -> value.at(start + i)), -1);
  }

  @Builtin({"binary_quantize", "halfvec_binary_quantize"})
  public static BitString signs(Embedding value) {
    return new BitString(
        IntStream.range(0, value.dimensions())
            .mapToObj(i -> value.at(i) > 0 ? "1" : "0")
            .collect(Collectors.joining()));
  }

  /// The state of `avg` is a count and then the sums.
  @Builtin({"vector_accum", "halfvec_accum"})
  public static ArrayValue accumulate(ArrayValue state, Embedding value) {
    double[] sums = sums(state);
    if (sums.length > 1 && sums.length != value.dimensions() + 1) {
      throw EmbeddingCodec.invalid(
          "expected %d dimensions, not %d".formatted(sums.length - 1, value.dimensions()));
    }
    return ArrayValue.of(
        Oids.FLOAT8,
        IntStream.rangeClosed(0, value.dimensions())
            .mapToObj(i -> (i < sums.length ? sums[i] : 0) + (i == 0 ? 1 : value.at(i - 1)))
            .toList());
  }

  @Builtin({"vector_avg", "halfvec_avg"})
  public static @Nullable Embedding average(CallContext call, ArrayValue state) {
    double[] sums = sums(state);
    return sums[0] == 0
        ? null
        : result(call, Embedding.dense(sums.length - 1, i -> sums[i + 1] / sums[0]), -1);
  }

  private static double[] sums(ArrayValue state) {
    if (state.dimensions().length != 1 || Arrays.asList(state.elements()).contains(null)) {
      throw new PagewiseException(SqlState.INTERNAL_ERROR, "expected the state of an average");
    }
    return Arguments.withoutNulls(state).mapToDouble(Double.class::cast).toArray();
  }
}

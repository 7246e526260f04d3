package io.pagewise.extensions.vector;

import io.pagewise.engine.function.Builtin;
import io.pagewise.types.value.BitString;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/// Distances between vectors. Like pgvector, they add in single precision.
public final class Distances {
  private Distances() {}

  static void requireAlike(Embedding left, Embedding right) {
    if (left.dimensions() != right.dimensions()) {
      throw EmbeddingCodec.invalid(
          "different vector dimensions %d and %d".formatted(left.dimensions(), right.dimensions()));
    }
  }

  @Builtin(
      value = {
        "vector_l2_squared_distance",
        "halfvec_l2_squared_distance",
        "sparsevec_l2_squared_distance"
      },
      cost = 200)
  public static double squared(Embedding left, Embedding right) {
    requireAlike(left, right);
    float[] one = left.alignedWith(right);
    float[] other = right.alignedWith(left);
    float sum = 0;
    for (int i = 0; i < one.length; i++) {
      sum += (one[i] - other[i]) * (one[i] - other[i]);
    }
    return sum;
  }

  @Builtin(
      value = {"l2_distance", "halfvec_l2_distance", "sparsevec_l2_distance"},
      cost = 200)
  public static double euclidean(Embedding left, Embedding right) {
    return Math.sqrt(squared(left, right));
  }

  @Builtin(
      value = {"l1_distance", "halfvec_l1_distance", "sparsevec_l1_distance"},
      cost = 200)
  public static double taxicab(Embedding left, Embedding right) {
    requireAlike(left, right);
    float[] one = left.alignedWith(right);
    float[] other = right.alignedWith(left);
    float sum = 0;
    for (int i = 0; i < one.length; i++) {
      sum += Math.abs(one[i] - other[i]);
    }
    return sum;
  }

  @Builtin(
      value = {"inner_product", "halfvec_inner_product", "sparsevec_inner_product"},
      cost = 200)
  public static double innerProduct(Embedding left, Embedding right) {
    requireAlike(left, right);
    return dot(left.alignedWith(right), right.alignedWith(left));
  }

  private static double dot(float[] one, float[] other) {
    float sum = 0;
    for (int i = 0; i < one.length; i++) {
      sum += one[i] * other[i];
    }
    return sum;
  }

  @Builtin(
      value = {
        "vector_negative_inner_product",
        "halfvec_negative_inner_product",
        "sparsevec_negative_inner_product"
      },
      cost = 200)
  public static double negativeInnerProduct(Embedding left, Embedding right) {
    return -innerProduct(left, right);
  }

  @Builtin(
      value = {"cosine_distance", "halfvec_cosine_distance", "sparsevec_cosine_distance"},
      cost = 400)
  public static double cosine(Embedding left, Embedding right) {
    double norms = dot(left.values(), left.values()) * dot(right.values(), right.values());
    return 1 - Math.clamp(innerProduct(left, right) / Math.sqrt(norms), -1, 1);
  }

  @Builtin({"vector_norm", "halfvec_l2_norm", "sparsevec_l2_norm"})
  public static double norm(Embedding value) {
    double sum = 0;
    for (double number : value.values()) {
      sum += number * number;
    }
    return Math.sqrt(sum);
  }

  @Builtin("hamming_distance")
  public static double hamming(BitString left, BitString right) {
    return count(left, right, (one, other) -> one ^ other);
  }

  @Builtin("jaccard_distance")
  public static double jaccard(BitString left, BitString right) {
    double both = count(left, right, (one, other) -> one & other);
    return both == 0 ? 1 : 1 - both / count(left, right, (one, other) -> one | other);
  }

  private static int count(BitString left, BitString right, IntBinaryOperator bit) {
    if (left.length() != right.length()) {
      throw EmbeddingCodec.invalid(
          "different bit lengths %d and %d".formatted(left.length(), right.length()));
    }
    return IntStream.range(0, left.length())
        .map(i -> bit.applyAsInt(left.digits().charAt(i), right.digits().charAt(i)) & 1)
        .sum();
  }
}

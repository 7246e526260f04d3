package io.pagewise.extensions.vector;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A `vector`, `halfvec` or `sparsevec`. Nobody changes the arrays after construction.
///
/// @param places the ascending indexes of `values`, or null if every dimension has a value
@SuppressWarnings("ArrayRecordComponent")
public record Embedding(int dimensions, int @Nullable [] places, float[] values) {
  static Embedding dense(float[] values) {
    return new Embedding(values.length, null, values);
  }

  static Embedding dense(int dimensions, IntToDoubleFunction value) {
    float[] values = new float[dimensions];
    for (int i = 0; i < dimensions; i++) {
      values[i] = (float) value.applyAsDouble(i);
    }
    return dense(values);
  }

  int place(int index) {
    return places == null ? index : places[index];
  }

  float at(int place) {
    int index = places == null ? place : Arrays.binarySearch(places, place);
    return index < 0 ? 0 : values[index];
  }

  /// Its values wherever either of the two has one, so that both give lists that line up.
  float[] alignedWith(Embedding other) {
    if (places == null || other.places == null) {
      return values;
    }
    int[] all =
        IntStream.concat(IntStream.of(places), IntStream.of(other.places))
            .sorted()
            .distinct()
            .toArray();
    return dense(all.length, i -> at(all[i])).values;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Embedding that
        && dimensions == that.dimensions
        && Arrays.equals(places, that.places)
        && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }
}

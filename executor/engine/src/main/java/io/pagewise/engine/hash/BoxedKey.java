package io.pagewise.engine.hash;

import io.pagewise.engine.vector.Hashing;
import io.pagewise.types.codec.Codec;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A row's leading values, one for each equality. They are equal by their types' rules, with NULL
/// equal to NULL.
public final class BoxedKey {
  public record Equality(Codec codec, int collation) {}

  private final @Nullable Object[] values;
  private final List<Equality> equalities;

  public BoxedKey(@Nullable Object[] values, List<Equality> equalities) {
    this.values = values;
    this.equalities = equalities;
  }

  public boolean hasNull() {
    return Arrays.asList(values).subList(0, equalities.size()).contains(null);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof BoxedKey that)) {
      return false;
    }
    for (int i = 0; i < equalities.size(); i++) {
      Equality equality = equalities.get(i);
      Object left = values[i];
      Object right = that.values[i];
      if (left == null || right == null
          ? left != null || right != null
          : !equality.codec().equal(left, right, equality.collation())) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    long hash = 0;
    for (int i = 0; i < equalities.size(); i++) {
      Equality equality = equalities.get(i);
      Object value = values[i];
      hash =
          Hashing.combine(
              hash, value == null ? 0 : equality.codec().hash(value, equality.collation()));
    }
    return (int) hash;
  }
}

package io.pagewise.extensions.vector;

import io.pagewise.engine.function.Arguments;
import io.pagewise.types.codec.Likeness;
import io.pagewise.types.codec.ModifierSyntax;
import io.pagewise.types.codec.TypeModifiers;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.TypedCodec;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.FloatText;
import java.util.Comparator;
import java.util.List;

/// What the three types share. The modifier is the number of dimensions.
abstract class EmbeddingCodec extends TypedCodec<Embedding> implements ModifierSyntax {
  private final Types types;
  private final int maxDimensions;

  EmbeddingCodec(String name, Types types, int maxDimensions) {
    super(name, Embedding.class, Likeness.OPAQUE);
    this.types = types;
    this.maxDimensions = maxDimensions;
  }

  /// The same numbers in this type's layout and precision.
  abstract Embedding convert(Embedding value);

  /// A value of any of the types as one of this type.
  final Embedding fit(Embedding value, int modifier) {
    if (value.dimensions() < 1) {
      throw invalid(name + " must have at least 1 dimension");
    }
    if (value.dimensions() > maxDimensions) {
      throw new PagewiseException(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "%s cannot have more than %d dimensions".formatted(name, maxDimensions));
    }
    if (modifier >= 0 && modifier != value.dimensions()) {
      throw invalid("expected %d dimensions, not %d".formatted(modifier, value.dimensions()));
    }
    for (float number : value.values()) {
      if (!Float.isFinite(number)) {
        throw invalid((Float.isNaN(number) ? "NaN" : "infinite value") + " not allowed in " + name);
      }
    }
    return convert(value);
  }

  static PagewiseException invalid(String message) {
    return new PagewiseException(SqlState.DATA_EXCEPTION, message);
  }

  /// Unlike a `real`, one that is too small is 0.
  static float number(String text) {
    return Math.abs(FloatText.parseDouble(text)) < Float.MIN_NORMAL
        ? (float) FloatText.parseDouble(text)
        : FloatText.parseFloat(text);
  }

  static String text(float number) {
    return FloatText.formatFloat(number, 1);
  }

  @Override
  protected final Embedding receive(DatumReader in, int modifier, TypeSettings settings) {
    return fit(read(in), modifier);
  }

  @Override
  protected final Comparator<Embedding> comparator(int collation) {
    return (left, right) -> {
      int shared = Math.min(left.dimensions(), right.dimensions());
      int i = 0;
      int j = 0;
      while (true) {
        int onLeft = i < left.values().length ? left.place(i) : shared;
        int onRight = j < right.values().length ? right.place(j) : shared;
        int place = Math.min(onLeft, onRight);
        if (place >= shared) {
          return left.dimensions() - right.dimensions();
        }
        float one = onLeft == place ? left.values()[i++] : 0;
        float other = onRight == place ? right.values()[j++] : 0;
        if (one != other) {
          return one < other ? -1 : 1;
        }
      }
    };
  }

  @Override
  protected final long hashOf(Embedding value, int collation) {
    return Embedding.dense(value.values().length, i -> value.values()[i] + 0.0).hashCode();
  }

  @Override
  public final int parseModifier(List<String> words) {
    int dimensions = words.size() == 1 ? TypeModifiers.integer(types, words.getFirst()) : 0;
    if (dimensions < 1 || dimensions > maxDimensions) {
      throw Arguments.invalid(
          "dimensions for type %s must be one number from 1 to %d".formatted(name, maxDimensions));
    }
    return dimensions;
  }

  @Override
  public final String formatModifier(int modifier) {
    return "(" + modifier + ")";
  }
}

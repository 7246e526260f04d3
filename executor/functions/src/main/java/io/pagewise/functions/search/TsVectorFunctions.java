package io.pagewise.functions.search;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.TsVector;
import io.pagewise.types.value.TsVector.Lexeme;
import io.pagewise.types.value.TsVector.Position;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The functions of `tsvector` that need no dictionary or parser.
public final class TsVectorFunctions {
  private TsVectorFunctions() {}

  @Builtin("tsvector_length")
  public static int length(TsVector vector) {
    return vector.lexemes().size();
  }

  @Builtin("tsvector_strip")
  public static TsVector strip(TsVector vector) {
    return map(vector, _ -> List.of());
  }

  @Builtin("tsvector_setweight")
  public static TsVector setWeight(TsVector vector, int letter) {
    return setWeight(vector, letter, toArray(vector));
  }

  @Builtin("tsvector_setweight_by_filter")
  public static TsVector setWeight(TsVector vector, int letter, ArrayValue words) {
    int weight = weight(letter);
    Set<Object> chosen =
        Stream.of(words.elements()).filter(Objects::nonNull).collect(Collectors.toSet());
    return map(
        vector,
        lexeme ->
            chosen.contains(lexeme.word())
                ? lexeme.positions().stream()
                    .map(position -> new Position(position.place(), weight))
                    .toList()
                : lexeme.positions());
  }

  /// The right side's positions follow the last one of the left.
  @Builtin("tsvector_concat")
  public static TsVector concatenate(CallContext context, TsVector left, TsVector right) {
    int last =
        left.lexemes().stream()
            .flatMap(lexeme -> lexeme.positions().stream())
            .mapToInt(Position::place)
            .max()
            .orElse(0);
    TsVector moved =
        map(
            right,
            lexeme ->
                lexeme.positions().stream()
                    .map(position -> new Position(position.place() + last, position.weight()))
                    .toList());
    return TsVector.of(
        Stream.concat(left.lexemes().stream(), moved.lexemes().stream()).toList(),
        context.types().encoding());
  }

  @Builtin("tsvector_delete_str")
  public static TsVector delete(TsVector vector, String word) {
    return deleteAll(vector, ArrayValue.of(Oids.TEXT, List.of(word)));
  }

  @Builtin("tsvector_delete_arr")
  public static TsVector deleteAll(TsVector vector, ArrayValue words) {
    Set<Object> chosen =
        Stream.of(words.elements()).filter(Objects::nonNull).collect(Collectors.toSet());
    return new TsVector(
        vector.lexemes().stream().filter(lexeme -> !chosen.contains(lexeme.word())).toList());
  }

  @Builtin("tsvector_filter")
  public static TsVector filter(TsVector vector, ArrayValue letters) {
    Set<Integer> weights =
        withoutNulls(letters, "weight")
            .map(letter -> weight(((Long) letter).intValue()))
            .collect(Collectors.toSet());
    TsVector kept =
        map(
            vector,
            lexeme ->
                lexeme.positions().stream()
                    .filter(position -> weights.contains(position.weight()))
                    .toList());
    return new TsVector(
        kept.lexemes().stream().filter(lexeme -> !lexeme.positions().isEmpty()).toList());
  }

  @Builtin("tsvector_to_array")
  public static ArrayValue toArray(TsVector vector) {
    return ArrayValue.of(Oids.TEXT, vector.lexemes().stream().map(Lexeme::word).toList());
  }

  @Builtin("array_to_tsvector")
  public static TsVector fromArray(CallContext context, ArrayValue words) {
    if (context.types().majorVersion() >= 15 && Arrays.asList(words.elements()).contains("")) {
      throw new PagewiseException(
          SqlState.ZERO_LENGTH_CHARACTER_STRING, "lexeme array may not contain empty strings");
    }
    return TsVector.of(
        withoutNulls(words, "lexeme").map(word -> new Lexeme((String) word, List.of())).toList(),
        context.types().encoding());
  }

  @Builtin("tsvector_unnest")
  public static Iterator<RowValue> unnest(TsVector vector) {
    List<TypeRef> types =
        List.of(
            TypeRef.TEXT,
            TypeRef.of(Oids.INT2_ARRAY),
            new TypeRef(Oids.TEXT_ARRAY, -1, Oids.DEFAULT_COLLATION));
    return vector.lexemes().stream()
        .map(
            lexeme -> {
              @Nullable Object[] fields = {lexeme.word(), null, null};
              if (!lexeme.positions().isEmpty()) {
                fields[1] =
                    ArrayValue.of(
                        Oids.INT2,
                        lexeme.positions().stream()
                            .map(position -> (long) position.place())
                            .toList());
                fields[2] =
                    ArrayValue.of(
                        Oids.TEXT,
                        lexeme.positions().stream()
                            .map(
                                position ->
                                    String.valueOf(TsVector.WEIGHTS.charAt(position.weight())))
                            .toList());
              }
              return new RowValue(
                  Oids.RECORD, types, List.of("lexeme", "positions", "weights"), fields);
            })
        .iterator();
  }

  private static TsVector map(TsVector vector, Function<Lexeme, List<Position>> positions) {
    return new TsVector(
        vector.lexemes().stream()
            .map(lexeme -> new Lexeme(lexeme.word(), positions.apply(lexeme)))
            .toList());
  }

  private static int weight(int letter) {
    int weight = TsVector.WEIGHTS.indexOf(Character.toUpperCase(letter));
    if (weight < 0) {
      throw new PagewiseException(
          SqlState.INVALID_PARAMETER_VALUE, "unrecognized weight: \"%c\"".formatted(letter));
    }
    return weight;
  }

  private static Stream<Object> withoutNulls(ArrayValue array, String kind) {
    if (Arrays.asList(array.elements()).contains(null)) {
      throw new PagewiseException(
          SqlState.NULL_VALUE_NOT_ALLOWED, kind + " array may not contain nulls");
    }
    return Stream.of(array.elements());
  }
}

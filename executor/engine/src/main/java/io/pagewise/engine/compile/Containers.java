package io.pagewise.engine.compile;

import io.pagewise.engine.plan.Expr;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.Figure;
import io.pagewise.types.value.Jsonb;
import io.pagewise.types.value.Keyed;
import io.pagewise.types.value.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The interpreter's constructors and subscripts of arrays, rows and `jsonb`.
final class Containers {
  private Containers() {}

  static Evaluator map(Interpreter interpreter, Expr.ArrayMap map) {
    @Nullable Object[] cell = new Object[1];
    Evaluator input = interpreter.prepare(map.input());
    Evaluator element = interpreter.withLocal(map.slot(), cell).prepare(map.element());
    int elementType = elementType(interpreter, map.type());
    return row -> {
      if (!(input.evaluate(row) instanceof ArrayValue array)) {
        return null;
      }
      interpreter.context().throwIfCancelled();
      @Nullable Object[] mapped = new Object[array.elements().length];
      for (int i = 0; i < mapped.length; i++) {
        cell[0] = array.elements()[i];
        mapped[i] = element.evaluate(row);
      }
      return new ArrayValue(elementType, array.dimensions(), array.lowerBounds(), mapped);
    };
  }

  static Evaluator makeRow(Interpreter interpreter, Expr.MakeRow make) {
    Evaluator[] fields = interpreter.prepareAll(make.fields());
    List<TypeRef> types = make.fields().stream().map(Expr::type).toList();
    return row ->
        new RowValue(make.type().oid(), types, make.names(), Interpreter.evaluateAll(fields, row));
  }

  static Evaluator makeArray(Interpreter interpreter, Expr.MakeArray make) {
    Evaluator[] elements = interpreter.prepareAll(make.elements());
    int elementType = elementType(interpreter, make.type());
    return row -> {
      @Nullable Object[] values = Interpreter.evaluateAll(elements, row);
      if (values.length == 0) {
        return ArrayValue.empty(elementType);
      }
      return make.nested()
          ? stack(elementType, values)
          : new ArrayValue(elementType, new int[] {values.length}, new int[] {1}, values);
    };
  }

  private static int elementType(Interpreter interpreter, TypeRef array) {
    return interpreter.type(array).base().elementType();
  }

  /// Joins arrays of one shape along a new first dimension.
  private static ArrayValue stack(int elementType, @Nullable Object[] parts) {
    List<ArrayValue> filled = new ArrayList<>();
    for (Object part : parts) {
      if (part instanceof ArrayValue array && array.elements().length > 0) {
        filled.add(array);
      }
    }
    if (filled.isEmpty()) {
      return ArrayValue.empty(elementType);
    }
    ArrayValue first = filled.getFirst();
    if (first.dimensions().length == ArrayValue.MAX_DIMENSIONS) {
      throw new PagewiseException(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "number of array dimensions (7) exceeds the maximum allowed (6)");
    }
    List<@Nullable Object> elements = new ArrayList<>();
    for (ArrayValue array : filled) {
      if (filled.size() < parts.length
          || !Arrays.equals(array.dimensions(), first.dimensions())
          || !Arrays.equals(array.lowerBounds(), first.lowerBounds())) {
        throw new PagewiseException(
            SqlState.ARRAY_SUBSCRIPT_ERROR,
            "multidimensional arrays must have array expressions with matching dimensions");
      }
      elements.addAll(Arrays.asList(array.elements()));
    }
    return new ArrayValue(
        elementType,
        prepend(parts.length, first.dimensions()),
        prepend(1, first.lowerBounds()),
        elements.toArray());
  }

  private static int[] prepend(int first, int[] rest) {
    return IntStream.concat(IntStream.of(first), Arrays.stream(rest)).toArray();
  }

  static Evaluator subscript(Interpreter interpreter, Expr.Subscript subscript) {
    Evaluator input = interpreter.prepare(subscript.input());
    Evaluator[] indexes = interpreter.prepareAll(subscript.indexes());
    return row -> {
      Object container = input.evaluate(row);
      if (container == null) {
        return null;
      }
      @Nullable Object[] keys = Interpreter.evaluateAll(indexes, row);
      return switch (container) {
        case ArrayValue array -> element(array, keys);
        case Jsonb json -> path(json, keys);
        case Point point -> item(List.of(point.x(), point.y()), keys);
        case Figure figure ->
            item(figure.numbers().size() == 3 ? figure.numbers() : figure.points(), keys);
        case Keyed keyed -> keys[0] == null ? null : keyed.valueOf(keys[0]);
        default ->
            throw PagewiseException.unsupported(
                "a subscript on type " + interpreter.type(subscript.input().type()).name());
      };
    };
  }

  /// The parts of a fixed-length type count from 0.
  private static @Nullable Object item(List<?> parts, @Nullable Object[] indexes) {
    return indexes.length == 1
            && indexes[0] instanceof Long index
            && index >= 0
            && index < parts.size()
        ? parts.get(index.intValue())
        : null;
  }

  private static @Nullable Object element(ArrayValue array, @Nullable Object[] indexes) {
    if (indexes.length != array.dimensions().length) {
      return null;
    }
    int position = 0;
    for (int i = 0; i < indexes.length; i++) {
      long offset = indexes[i] instanceof Long index ? index - array.lowerBounds()[i] : -1;
      if (offset < 0 || offset >= array.dimensions()[i]) {
        return null;
      }
      position = position * array.dimensions()[i] + (int) offset;
    }
    return array.elements()[position];
  }

  private static @Nullable Object path(Jsonb json, @Nullable Object[] keys) {
    Jsonb value = json;
    for (Object key : keys) {
      value =
          switch (value) {
            case Jsonb.JsonObject object when key != null -> object.get(key.toString());
            case Jsonb.JsonArray(List<Jsonb> elements)
                when key != null && key.toString().matches("[-+]?\\d{1,9}") -> {
              int index = Integer.parseInt(key.toString());
              yield index >= -elements.size() && index < elements.size()
                  ? elements.get(Math.floorMod(index, elements.size()))
                  : null;
            }
            case null, default -> null;
          };
    }
    return value;
  }

  static Evaluator slice(Interpreter interpreter, Expr.Slice slice) {
    Evaluator input = interpreter.prepare(slice.input());
    Evaluator[] lower = interpreter.prepareAll(slice.lower());
    Evaluator[] upper = interpreter.prepareAll(slice.upper());
    return row -> {
      if (!(input.evaluate(row) instanceof ArrayValue array)) {
        return null;
      }
      int rank = array.dimensions().length;
      int[] first = new int[rank];
      int[] lengths = array.dimensions().clone();
      boolean none = lower.length > rank;
      for (int i = 0; i < lower.length; i++) {
        if (!(lower[i].evaluate(row) instanceof Long from)
            || !(upper[i].evaluate(row) instanceof Long to)) {
          return null;
        }
        if (i < rank) {
          long start = Math.max(0, from - array.lowerBounds()[i]);
          long end = Math.min(lengths[i], to - array.lowerBounds()[i] + 1);
          none |= start >= end;
          first[i] = (int) start;
          lengths[i] = (int) (end - start);
        }
      }
      return none ? ArrayValue.empty(array.elementType()) : cut(array, first, lengths);
    };
  }

  private static ArrayValue cut(ArrayValue array, int[] first, int[] lengths) {
    @Nullable Object[] elements = new Object[Arrays.stream(lengths).reduce(1, (a, b) -> a * b)];
    for (int i = 0; i < elements.length; i++) {
      int position = 0;
      int stride = 1;
      int rest = i;
      for (int dimension = lengths.length - 1; dimension >= 0; dimension--) {
        position += (first[dimension] + rest % lengths[dimension]) * stride;
        rest /= lengths[dimension];
        stride *= array.dimensions()[dimension];
      }
      elements[i] = array.elements()[position];
    }
    int[] ones = new int[lengths.length];
    Arrays.fill(ones, 1);
    return new ArrayValue(array.elementType(), lengths, ones, elements);
  }
}

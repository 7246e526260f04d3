package io.pagewise.routines;

import io.pagewise.engine.function.Arguments;
import io.pagewise.sql.syntax.Instruction;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.ArrayValue;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Sets variables and their parts.
final class Assignments {
  private final Locals locals;

  Assignments(Locals locals) {
    this.locals = locals;
  }

  void assign(Instruction.Target target, Typed value) {
    locals.set(target.slot(), replaced(locals.get(target.slot()), target.path(), value));
  }

  /// One variable of a row type takes the whole row, and any others a column each.
  void assignRow(List<Instruction.Target> targets, RowValue row) {
    Instruction.Target first = targets.getFirst();
    if (targets.size() == 1
        && first.path().isEmpty()
        && locals.isRow(locals.get(first.slot()).type())) {
      assign(first, Typed.of(row));
      return;
    }
    for (int i = 0; i < targets.size(); i++) {
      assign(targets.get(i), i < row.fields().length ? Typed.field(row, i) : Typed.text(null));
    }
  }

  private Typed replaced(Typed whole, List<Object> path, Typed value) {
    if (path.isEmpty()) {
      return value;
    }
    PgType type = locals.describe(whole.type()).base();
    UnaryOperator<Typed> part =
        old ->
            new Typed(
                locals.convert(replaced(old, path.subList(1, path.size()), value), old.type()),
                old.type());
    return new Typed(
        path.getFirst() instanceof List<?> subscripts
            ? withElement(whole, type, subscripts, part)
            : withField(whole, type, (String) path.getFirst(), part),
        type.ref());
  }

  private static RowValue withField(
      Typed whole, PgType type, String name, UnaryOperator<Typed> part) {
    if (whole.value() == null && type.oid() == Oids.RECORD) {
      throw new PagewiseException(
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the record is not assigned yet");
    }
    RowValue row = whole.value() instanceof RowValue known ? known : RowValue.ofNulls(type);
    int index = row.names().indexOf(name);
    if (index < 0) {
      throw new PagewiseException(
          SqlState.UNDEFINED_COLUMN, "record has no field \"" + name + "\"");
    }
    @Nullable Object[] fields = row.fields().clone();
    fields[index] = part.apply(Typed.field(row, index)).value();
    return new RowValue(row.type(), row.fieldTypes(), row.names(), fields);
  }

  /// An array of one dimension grows to reach the element.
  private ArrayValue withElement(
      Typed whole, PgType type, List<?> subscripts, UnaryOperator<Typed> part) {
    if (!type.isArray()) {
      throw PagewiseException.unsupported("assigning to a subscript of type " + type.name());
    }
    int[] indexes = subscripts.stream().mapToInt(one -> index((Instruction.Sql) one)).toArray();
    ArrayValue old =
        whole.value() instanceof ArrayValue known ? known : ArrayValue.empty(type.elementType());
    int[] lows = old.size() == 0 ? indexes : old.lowerBounds().clone();
    int[] sizes =
        old.size() == 0 ? IntStream.of(indexes).map(_ -> 1).toArray() : old.dimensions().clone();
    if (indexes.length != lows.length) {
      throw new PagewiseException(
          SqlState.ARRAY_SUBSCRIPT_ERROR, "wrong number of array subscripts");
    }
    int shift = 0;
    if (indexes.length == 1) {
      long high = Math.max(indexes[0], lows[0] + sizes[0] - 1L);
      long size = high - Math.min(lows[0], indexes[0]) + 1;
      sizes[0] = (int) Math.min(size, Integer.MAX_VALUE);
      shift = Math.max(lows[0] - indexes[0], 0);
      lows[0] = Math.min(lows[0], indexes[0]);
    }
    @Nullable Object[] elements = new Object[Arguments.checkedSize(sizes, lows)];
    System.arraycopy(old.elements(), 0, elements, shift, old.size());
    int place = 0;
    for (int i = 0; i < indexes.length; i++) {
      if (indexes[i] < lows[i] || indexes[i] - lows[i] >= sizes[i]) {
        throw new PagewiseException(SqlState.ARRAY_SUBSCRIPT_ERROR, "array subscript out of range");
      }
      place = place * sizes[i] + indexes[i] - lows[i];
    }
    var element =
        new TypeRef(type.elementType(), whole.type().modifier(), whole.type().collation());
    elements[place] = part.apply(new Typed(elements[place], element)).value();
    return new ArrayValue(type.elementType(), sizes, lows, elements);
  }

  private int index(Instruction.Sql subscript) {
    if (locals.evaluate(subscript, TypeRef.INT4) instanceof Long index) {
      return index.intValue();
    }
    throw new PagewiseException(
        SqlState.NULL_VALUE_NOT_ALLOWED, "array subscript in assignment must not be null");
  }
}

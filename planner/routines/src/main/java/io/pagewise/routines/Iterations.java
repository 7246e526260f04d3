package io.pagewise.routines;

import io.pagewise.engine.function.Arguments;
import io.pagewise.sql.syntax.Instruction;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.ArrayValue;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Sets the variables of a FOR or FOREACH loop for each of its rounds.
final class Iterations {
  private final Locals locals;
  private final Assignments assignments;

  Iterations(Locals locals, Assignments assignments) {
    this.locals = locals;
    this.assignments = assignments;
  }

  /// @param round runs the body, and tells whether the loop goes on
  void run(Instruction.Iteration iteration, BooleanSupplier round) {
    switch (iteration) {
      case Instruction.Counting counting -> count(counting, round);
      case Instruction.EachRow each -> rows(each, round);
      case Instruction.EachElement each -> elements(each, round);
      case Instruction.While _ -> throw new IllegalArgumentException("it has no variables");
    }
  }

  private void count(Instruction.Counting counting, BooleanSupplier round) {
    long from = integer(counting.from(), "lower bound");
    long to = integer(counting.to(), "upper bound");
    long size = counting.step() == null ? 1 : integer(counting.step(), "BY value");
    if (size <= 0) {
      throw Arguments.invalid("BY value of FOR loop must be greater than zero");
    }
    long step = counting.reverse() ? -size : size;
    for (long i = from; counting.reverse() ? i >= to : i <= to; i += step) {
      locals.set(counting.slot(), new Typed(i, TypeRef.INT4));
      if (!round.getAsBoolean()) {
        return;
      }
    }
  }

  private long integer(Instruction.Sql sql, String what) {
    if (locals.evaluate(sql, TypeRef.INT4) instanceof Long value) {
      return value;
    }
    throw new PagewiseException(
        SqlState.NULL_VALUE_NOT_ALLOWED, what + " of FOR loop cannot be null");
  }

  private void rows(Instruction.EachRow each, BooleanSupplier round) {
    if (each.targets().isEmpty()) {
      throw new PagewiseException(
          SqlState.DATATYPE_MISMATCH, "the variable of a loop over rows must be declared");
    }
    boolean[] any = new boolean[1];
    RowValue blank =
        locals.read(
            each.rows(),
            row -> {
              any[0] = true;
              assignments.assignRow(each.targets(), row);
              return round.getAsBoolean();
            });
    if (!any[0]) {
      assignments.assignRow(each.targets(), blank);
    }
  }

  private void elements(Instruction.EachElement each, BooleanSupplier round) {
    Typed given = locals.evaluate(each.array());
    if (!(given.value() instanceof ArrayValue array)) {
      throw given.value() == null
          ? new PagewiseException(
              SqlState.NULL_VALUE_NOT_ALLOWED, "FOREACH expression must not be null")
          : new PagewiseException(
              SqlState.DATATYPE_MISMATCH, "FOREACH expression must yield an array");
    }
    int outer = array.dimensions().length - each.slice();
    if (outer < 0) {
      throw new PagewiseException(
          SqlState.ARRAY_SUBSCRIPT_ERROR, "slice dimension (" + each.slice() + ") is out of range");
    }
    Instruction.Target first = each.targets().getFirst();
    boolean takesArrays = locals.describe(locals.get(first.slot()).type()).isArray();
    if (first.path().isEmpty() && takesArrays != (each.slice() > 0)) {
      throw new PagewiseException(
          SqlState.DATATYPE_MISMATCH, "a FOREACH variable is an array exactly if there is a SLICE");
    }
    int[] sizes = Arrays.copyOfRange(array.dimensions(), outer, array.dimensions().length);
    int[] lows = Arrays.copyOfRange(array.lowerBounds(), outer, array.dimensions().length);
    int step = IntStream.of(sizes).reduce(1, (a, b) -> a * b);
    TypeRef element = new TypeRef(array.elementType(), -1, given.type().collation());
    boolean more = true;
    for (int i = 0; more && i < array.size(); i += step) {
      if (each.slice() > 0) {
        @Nullable Object[] part = Arrays.copyOfRange(array.elements(), i, i + step);
        assignments.assign(
            first, new Typed(new ArrayValue(array.elementType(), sizes, lows, part), given.type()));
      } else if (each.targets().size() > 1 && array.elements()[i] instanceof RowValue row) {
        assignments.assignRow(each.targets(), row);
      } else {
        assignments.assign(first, new Typed(array.elements()[i], element));
      }
      more = round.getAsBoolean();
    }
  }
}

package io.pagewise.engine.aggregate;

import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.Decimals;
import io.pagewise.engine.vector.Vector;
import io.pagewise.types.codec.ValueKind;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.memory.Mem;
import io.pagewise.types.value.Numeric;
import io.pagewise.types.value.NumericMath;
import java.math.BigInteger;

/// The exact sum of integers or numerics:
///
///      0 low    i64   a scaled integer
///      8 tag    u8    its scale plus 0x40, or 0 before the first value
///     10 high   i16   how often `low` has wrapped around, upwards less downwards
///     12 rest   i32   the handle of a [WideSum] to add, or 0
///
/// Whatever does not fit the scaled integer goes to `rest`: big values, NaN, infinities, and the
/// integer itself before `high` would overflow.
record ExactSum(int offset, int column) implements State {
  static final int SIZE = 16;

  private static final int TAG_AT = 8;
  private static final int HIGH_AT = 10;
  private static final int REST_AT = 12;
  private static final int TAGGED = 0x40;
  private static final int MOST_WRAPS = Short.MAX_VALUE / 2;

  /// A batch of values with so many bits cannot overflow a word.
  private static final int SAFE_BITS = 51;

  @Override
  public void update(Batch batch, long[] groups, Workspace workspace) {
    Vector vector = batch.column(column);
    int shift = vector.kind() == ValueKind.LONG ? 0 : Byte.SIZE;
    workspace.withoutNulls(
        vector,
        batch.size(),
        groups,
        (values, targets, count) -> addAll(values, shift, targets, count, workspace));
  }

  /// @param shift the low bits of each value that hold its scale
  private void addAll(long values, int shift, long[] groups, int count, Workspace workspace) {
    int scale = shift == 0 ? 0 : Decimals.scale(Mem.i64(values));
    if (shift > 0
        && (scale > Decimals.MAX_SCALE
            || Decimals.scale(GroupScans.differences(values, count)) != 0)) {
      for (int i = 0; i < count; i++) {
        addDecimal(groups[i] + offset, Mem.i64(values + 8L * i), workspace);
      }
    } else if (workspace.fewGroups() > 0 && GroupScans.fit(values, count, SAFE_BITS)) {
      for (int i = 0; i < workspace.fewGroups(); i++) {
        long group = workspace.fewGroup(i);
        long sum = GroupScans.sum(values, -1L << shift, groups, count, group) >> shift;
        if (sum != 0 || GroupScans.count(groups, count, group) > 0) {
          add(group + offset, sum, scale, workspace);
        }
      }
    } else {
      for (int i = addWhileEasy(values, shift, scale, groups, 0, count);
          i < count;
          i = addWhileEasy(values, shift, scale, groups, i + 1, count)) {
        add(groups[i] + offset, Mem.i64(values + 8L * i) >> shift, scale, workspace);
      }
    }
  }

  /// Adds values of one scale until a state has another or overflows, and returns where it stopped.
  /// A call inside this loop would triple its cost.
  private int addWhileEasy(long values, int shift, int scale, long[] groups, int from, int count) {
    int wanted = scale ^ TAGGED;
    for (int i = from; i < count; i++) {
      long state = groups[i] + offset;
      long value = Mem.i64(values + 8L * i) >> shift;
      long low = Mem.i64(state);
      long sum = low + value;
      int tag = Mem.u8(state + TAG_AT);
      if ((-tag & -(tag ^ wanted) | (low ^ sum) & (value ^ sum)) < 0) {
        return i;
      }
      Mem.put64(state, sum);
      Mem.put8(state + TAG_AT, wanted);
    }
    return count;
  }

  private static void addDecimal(long state, long decimal, Workspace workspace) {
    if (Decimals.isBig(decimal)) {
      rest(state, workspace).add(decimal);
    } else {
      add(state, Decimals.unscaled(decimal), Decimals.scale(decimal), workspace);
    }
  }

  /// Adds a value of any scale, raising the state's scale to it if that is lower.
  private static void add(long state, long unscaled, int scale, Workspace workspace) {
    int tag = Mem.u8(state + TAG_AT);
    int current = tag == 0 ? scale : tag ^ TAGGED;
    if (scale > current) {
      long low = Mem.i64(state);
      long factor = Decimals.powerOfTen(scale - current);
      if (Mem.i16(state + HIGH_AT) == 0 && productFits(low, factor)) {
        Mem.put64(state, low * factor);
      } else {
        moveToRest(state, workspace);
      }
      current = scale;
    }
    Mem.put8(state + TAG_AT, current ^ TAGGED);
    long factor = Decimals.powerOfTen(current - scale);
    if (productFits(unscaled, factor)) {
      addScaled(state, unscaled * factor, workspace);
    } else {
      rest(state, workspace).add(Numeric.of(unscaled, scale));
    }
  }

  private static boolean productFits(long left, long right) {
    return Math.multiplyHigh(left, right) == left * right >> 63;
  }

  private static void addScaled(long state, long value, Workspace workspace) {
    long low = Mem.i64(state);
    long sum = low + value;
    Mem.put64(state, sum);
    if (((low ^ sum) & (value ^ sum)) < 0) {
      addWraps(state, value < 0 ? -1 : 1, workspace);
    }
  }

  private static void addWraps(long state, int wraps, Workspace workspace) {
    int high = Mem.i16(state + HIGH_AT) + wraps;
    Mem.put16(state + HIGH_AT, high);
    if (Math.abs(high) > MOST_WRAPS) {
      moveToRest(state, workspace);
    }
  }

  private static void moveToRest(long state, Workspace workspace) {
    rest(state, workspace).add(scaledPart(state));
    Mem.put64(state, 0);
    Mem.put16(state + HIGH_AT, 0);
  }

  private static Numeric scaledPart(long state) {
    int scale = Mem.u8(state + TAG_AT) & ~TAGGED;
    int high = Mem.i16(state + HIGH_AT);
    if (high == 0) {
      return Numeric.of(Mem.i64(state), scale);
    }
    BigInteger whole =
        BigInteger.valueOf(high).shiftLeft(Long.SIZE).add(BigInteger.valueOf(Mem.i64(state)));
    return Numeric.of(whole, scale);
  }

  private static WideSum rest(long state, Workspace workspace) {
    if (Mem.i32(state + REST_AT) == 0) {
      workspace.heap.add(WideSum.HEAP_BYTES);
      Mem.put32(state + REST_AT, workspace.objects.add(new WideSum()));
    }
    return (WideSum) workspace.objects.get(Mem.i32(state + REST_AT));
  }

  @Override
  public void combine(long from, long into, Workspace workspace) {
    long source = from + offset;
    long target = into + offset;
    int tag = Mem.u8(source + TAG_AT);
    if (Mem.i16(source + HIGH_AT) != 0) {
      rest(target, workspace).add(scaledPart(source));
    } else if (tag != 0) {
      add(target, Mem.i64(source), tag ^ TAGGED, workspace);
    }
    int rest = Mem.i32(source + REST_AT);
    if (rest != 0) {
      rest(target, workspace).add(((WideSum) workspace.objects.remove(rest)).total());
    }
  }

  boolean isEmpty(long group) {
    return Mem.i64(group + offset + TAG_AT) == 0;
  }

  /// The sum of integers as an `int8`: 0 for none.
  long toLong(long group) {
    if (Mem.i64(group + offset + TAG_AT) >>> Byte.SIZE != 0) {
      throw new PagewiseException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "bigint out of range");
    }
    return Mem.i64(group + offset);
  }

  Numeric toNumeric(long group, Workspace workspace) {
    long state = group + offset;
    int rest = Mem.i32(state + REST_AT);
    return rest == 0
        ? scaledPart(state)
        : NumericMath.add(scaledPart(state), rest(state, workspace).total());
  }

  /// Writes the sum, or NULL for no values, to an `int8` or `numeric` column.
  void write(long group, Vector out, int row, Workspace workspace) {
    long low = Mem.i64(group + offset);
    long others = Mem.i64(group + offset + TAG_AT);
    if (others == 0) {
      out.setNull(row);
    } else if (out.kind() == ValueKind.LONG) {
      out.setLong(row, toLong(group));
    } else if (others >>> Byte.SIZE == 0 && Decimals.fits(low)) {
      out.setLong(row, Decimals.pack(low, (int) others ^ TAGGED));
    } else {
      out.set(row, toNumeric(group, workspace));
    }
  }
}

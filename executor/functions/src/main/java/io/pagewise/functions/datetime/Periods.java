package io.pagewise.functions.datetime;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.datetime.Zone;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.Interval;
import io.pagewise.types.value.TimeTz;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Tests on stretches of time: `OVERLAPS`, and the bounds of `RANGE` window frames.
public final class Periods {
  private Periods() {}

  /// A NULL end is unknown, so the answer is NULL unless the known ends settle it.
  @Builtin({"overlaps_timestamp", "overlaps_time", "overlaps_timetz"})
  public static @Nullable Boolean overlaps(
      CallContext context,
      @Nullable Object start,
      @Nullable Object end,
      @Nullable Object otherStart,
      @Nullable Object otherEnd) {
    Comparator<Object> order = context.argumentCodec(0).order(0);
    List<Object> first = knownEnds(start, end, order);
    List<Object> second = knownEnds(otherStart, otherEnd, order);
    if (first.isEmpty() || second.isEmpty()) {
      return null;
    }
    int startOrder = order.compare(first.getFirst(), second.getFirst());
    List<Object> earlier = startOrder < 0 ? first : second;
    List<Object> later = startOrder < 0 ? second : first;
    if (startOrder != 0 && order.compare(later.getFirst(), earlier.getLast()) < 0) {
      return true;
    }
    return first.size() + second.size() < 4 ? null : startOrder == 0;
  }

  private static List<Object> knownEnds(
      @Nullable Object start, @Nullable Object end, Comparator<Object> order) {
    if (start == null) {
      return end == null ? List.of() : List.of(end);
    }
    if (end == null) {
      return List.of(start);
    }
    return order.compare(start, end) <= 0 ? List.of(start, end) : List.of(end, start);
  }

  @Builtin("in_range_date_interval")
  public static boolean dateInRange(
      long value, long base, Interval offset, boolean preceding, boolean atMost) {
    return timestampInRange(
        DateTimeCasts.dateToTimestamp(value),
        DateTimeCasts.dateToTimestamp(base),
        offset,
        preceding,
        atMost);
  }

  @Builtin("in_range_timestamp_interval")
  public static boolean timestampInRange(
      long value, long base, Interval offset, boolean preceding, boolean atMost) {
    return inRange(value, base, offset, preceding, atMost, Zone.UTC);
  }

  @Builtin("in_range_timestamptz_interval")
  public static boolean instantInRange(
      CallContext context,
      long value,
      long base,
      Interval offset,
      boolean preceding,
      boolean atMost) {
    return inRange(value, base, offset, preceding, atMost, context.settings().zone());
  }

  private static boolean inRange(
      long value, long base, Interval offset, boolean preceding, boolean atMost, Zone zone) {
    checkOffset(offset.signum());
    // Infinitely far back from infinity takes in everything.
    if (!offset.isFinite()
        && base == (preceding ? Timeline.INFINITY : Timeline.NEGATIVE_INFINITY)) {
      return true;
    }
    return within(
        Long.compare(
            value,
            DateTimeArithmetic.add(
                base, preceding ? IntervalFunctions.negate(offset) : offset, zone)),
        atMost);
  }

  @Builtin("in_range_interval_interval")
  public static boolean intervalInRange(
      Interval value, Interval base, Interval offset, boolean preceding, boolean atMost) {
    checkOffset(offset.signum());
    if (!offset.isFinite()
        && base.equals(preceding ? Interval.INFINITY : Interval.NEGATIVE_INFINITY)) {
      return true;
    }
    return within(
        value.compareTo(
            preceding
                ? IntervalFunctions.subtract(base, offset)
                : IntervalFunctions.add(base, offset)),
        atMost);
  }

  @Builtin("in_range_time_interval")
  public static boolean timeInRange(
      long value, long base, Interval offset, boolean preceding, boolean atMost) {
    return zonedTimeInRange(new TimeTz(value, 0), new TimeTz(base, 0), offset, preceding, atMost);
  }

  /// Frames of times do not wrap around midnight, and ignore an offset's months and days.
  @Builtin("in_range_timetz_interval")
  public static boolean zonedTimeInRange(
      TimeTz value, TimeTz base, Interval offset, boolean preceding, boolean atMost) {
    checkOffset(Long.signum(offset.micros()));
    long reach = Math.min(offset.micros(), 7 * Timeline.MICROS_PER_DAY);
    return within(
        value.compareTo(
            new TimeTz(base.micros() + (preceding ? -reach : reach), base.secondsWest())),
        atMost);
  }

  private static boolean within(int order, boolean atMost) {
    return atMost ? order <= 0 : order >= 0;
  }

  private static void checkOffset(int sign) {
    if (sign < 0) {
      throw new PagewiseException(
          SqlState.INVALID_PRECEDING_OR_FOLLOWING_SIZE,
          "invalid preceding or following size in window function");
    }
  }
}

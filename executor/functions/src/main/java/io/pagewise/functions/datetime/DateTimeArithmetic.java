package io.pagewise.functions.datetime;

import static io.pagewise.engine.function.CallWriter.RESULT;
import static io.pagewise.engine.function.CallWriter.invocation;

import io.pagewise.engine.bytes.StoredIntervals;
import io.pagewise.engine.bytes.StoredResult;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.function.Intrinsic;
import io.pagewise.engine.function.Trait;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.datetime.Zone;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.Interval;
import io.pagewise.types.value.TimeTz;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.stream.LongStream;

/// Sums and differences of dates, times and timestamps.
public final class DateTimeArithmetic {
  private DateTimeArithmetic() {}

  @Builtin("date_finite")
  public static boolean isFiniteDate(long date) {
    return Timeline.isFiniteDate(date);
  }

  @Builtin("timestamp_finite")
  public static boolean isFinite(long timestamp) {
    return Timeline.isFinite(timestamp);
  }

  @Builtin(value = "date_pli", traits = Trait.TOTAL)
  public static long addDays(long date, long days) {
    if (!Timeline.isFiniteDate(date)) {
      return date;
    }
    if (!Timeline.isValidDate(date + days)) {
      throw Timeline.outOfRange("date");
    }
    return date + days;
  }

  @Builtin(value = "date_mii", traits = Trait.TOTAL)
  public static long subtractDays(long date, long days) {
    return addDays(date, -days);
  }

  @Builtin("date_mi")
  public static long daysBetween(long later, long earlier) {
    if (!Timeline.isFiniteDate(later) || !Timeline.isFiniteDate(earlier)) {
      throw new PagewiseException(
          SqlState.DATETIME_FIELD_OVERFLOW, "cannot subtract infinite dates");
    }
    return later - earlier;
  }

  @Builtin("date_pl_interval")
  public static long addToDate(long date, Interval interval) {
    return add(DateTimeCasts.dateToTimestamp(date), interval);
  }

  @Builtin("date_mi_interval")
  public static long subtractFromDate(long date, Interval interval) {
    return subtract(DateTimeCasts.dateToTimestamp(date), interval);
  }

  @Builtin("timestamp_pl_interval")
  public static long add(long timestamp, Interval interval) {
    return add(timestamp, interval, Zone.UTC);
  }

  @Builtin("timestamp_mi_interval")
  public static long subtract(long timestamp, Interval interval) {
    return add(timestamp, IntervalFunctions.negate(interval));
  }

  @Builtin("timestamptz_pl_interval")
  public static long addToInstant(CallContext context, long instant, Interval interval) {
    return add(instant, interval, context.settings().zone());
  }

  @Builtin("timestamptz_mi_interval")
  public static long subtractFromInstant(CallContext context, long instant, Interval interval) {
    return addToInstant(context, instant, IntervalFunctions.negate(interval));
  }

  @Builtin("timestamptz_pl_interval_at_zone")
  public static long addInZone(CallContext context, long instant, Interval interval, String zone) {
    return add(instant, interval, ZoneFunctions.named(context, zone));
  }

  @Builtin("timestamptz_mi_interval_at_zone")
  public static long subtractInZone(
      CallContext context, long instant, Interval interval, String zone) {
    return addInZone(context, instant, IntervalFunctions.negate(interval), zone);
  }

  /// Months and then days move the zone's calendar and keep its clock; the rest is elapsed time.
  static long add(long instant, Interval interval, Zone zone) {
    if (!interval.isFinite()) {
      long infinity = interval.signum() < 0 ? Timeline.NEGATIVE_INFINITY : Timeline.INFINITY;
      if (!Timeline.isFinite(instant) && instant != infinity) {
        throw Timeline.outOfRange("timestamp");
      }
      return infinity;
    }
    if (!Timeline.isFinite(instant)) {
      return instant;
    }
    long moved = instant;
    if (interval.months() != 0) {
      long local = zone.toLocal(moved);
      moved =
          onDay(
              Timeline.of(
                  Timeline.toLocalDate(Timeline.dateOf(local)).plusMonths(interval.months())),
              local,
              zone);
    }
    if (interval.days() != 0) {
      long local = zone.toLocal(moved);
      moved = onDay(Timeline.dateOf(local) + interval.days(), local, zone);
    }
    long sum = moved + interval.micros();
    boolean wrapped = interval.micros() < 0 ? sum > moved : sum < moved;
    return Timeline.checked(wrapped ? Timeline.INFINITY : sum);
  }

  private static long onDay(long date, long localClock, Zone zone) {
    return Timeline.checked(zone.toInstant(Timeline.combine(date, Timeline.timeOf(localClock))));
  }

  @Builtin("timestamp_mi")
  public static Interval between(CallContext context, long later, long earlier) {
    if (!Timeline.isFinite(later) || !Timeline.isFinite(earlier)) {
      return infiniteDifference(context, later, earlier);
    }
    long micros = later - earlier;
    if (Long.signum(micros) != Long.compare(later, earlier)) {
      throw IntervalFunctions.outOfRange();
    }
    return new Interval(
        0, (int) (micros / Timeline.MICROS_PER_DAY), micros % Timeline.MICROS_PER_DAY);
  }

  @Intrinsic("timestamp_mi")
  public static void between(CallWriter call) {
    call.attempt(
        invocation(
            DateTimeArithmetic.class, "storedDifference", call.take(0), call.take(1), RESULT));
  }

  /// As [StoredResult] describes.
  public static long storedDifference(long later, long earlier, StoredResult result) {
    long micros = later - earlier;
    return Timeline.isFinite(later)
            && Timeline.isFinite(earlier)
            && Long.signum(micros) == Long.compare(later, earlier)
        ? StoredIntervals.write(
            0, (int) (micros / Timeline.MICROS_PER_DAY), micros % Timeline.MICROS_PER_DAY, result)
        : StoredResult.DECLINED;
  }

  private static Interval infiniteDifference(CallContext context, long later, long earlier) {
    if (context.types().majorVersion() < 17) {
      throw new PagewiseException(
          SqlState.DATETIME_FIELD_OVERFLOW, "cannot subtract infinite timestamps");
    }
    if (later == earlier) {
      throw IntervalFunctions.outOfRange();
    }
    return IntervalFunctions.infinity(Long.compare(later, earlier));
  }

  @Builtin("timestamp_age")
  public static Interval age(CallContext context, long first, long second) {
    return age(context, first, second, Zone.UTC);
  }

  @Builtin("timestamptz_age")
  public static Interval ageOfInstants(CallContext context, long first, long second) {
    return age(context, first, second, context.settings().zone());
  }

  /// Subtracts field by field. Days are borrowed from the month of the earlier moment.
  private static Interval age(CallContext context, long first, long second, Zone zone) {
    if (!Timeline.isFinite(first) || !Timeline.isFinite(second)) {
      return infiniteDifference(context, first, second);
    }
    long from = zone.toLocal(Math.min(first, second));
    long to = zone.toLocal(Math.max(first, second));
    LocalDate start = Timeline.toLocalDate(Timeline.dateOf(from));
    LocalDate end = Timeline.toLocalDate(Timeline.dateOf(to));
    long micros = Timeline.timeOf(to) - Timeline.timeOf(from);
    int days = end.getDayOfMonth() - start.getDayOfMonth() - (micros < 0 ? 1 : 0);
    int months =
        (end.getYear() - start.getYear()) * 12 + end.getMonthValue() - start.getMonthValue();
    for (; days < 0; months--) {
      days += start.lengthOfMonth();
    }
    Interval age = new Interval(months, days, Timeline.timeOf(micros));
    return first < second ? IntervalFunctions.negate(age) : age;
  }

  @Builtin("time_mi_time")
  public static Interval betweenTimes(long later, long earlier) {
    return new Interval(0, 0, later - earlier);
  }

  @Builtin("time_pl_interval")
  public static long addToTime(long time, Interval interval) {
    if (!interval.isFinite()) {
      throw new PagewiseException(
          SqlState.DATETIME_FIELD_OVERFLOW, "cannot add infinite interval to time");
    }
    return Timeline.timeOf(time + interval.micros());
  }

  @Builtin("time_mi_interval")
  public static long subtractFromTime(long time, Interval interval) {
    return addToTime(time, IntervalFunctions.negate(interval));
  }

  @Builtin("timetz_pl_interval")
  public static TimeTz addToTime(TimeTz time, Interval interval) {
    return new TimeTz(addToTime(time.micros(), interval), time.secondsWest());
  }

  @Builtin("timetz_mi_interval")
  public static TimeTz subtractFromTime(TimeTz time, Interval interval) {
    return addToTime(time, IntervalFunctions.negate(interval));
  }

  @Builtin("generate_series_timestamp")
  public static Iterator<Long> series(long start, long stop, Interval step) {
    return series(start, stop, step, Zone.UTC);
  }

  @Builtin("generate_series_timestamptz")
  public static Iterator<Long> seriesOfInstants(
      CallContext context, long start, long stop, Interval step) {
    return series(start, stop, step, context.settings().zone());
  }

  @Builtin("generate_series_timestamptz_at_zone")
  public static Iterator<Long> seriesInZone(
      CallContext context, long start, long stop, Interval step, String zone) {
    return series(start, stop, step, ZoneFunctions.named(context, zone));
  }

  private static Iterator<Long> series(long start, long stop, Interval step, Zone zone) {
    int direction = step.signum();
    if (direction == 0 || !step.isFinite()) {
      throw new PagewiseException(
          SqlState.INVALID_PARAMETER_VALUE,
          direction == 0 ? "step size cannot equal zero" : "step size cannot be infinite");
    }
    return LongStream.iterate(
            start,
            next -> direction > 0 ? next <= stop : next >= stop,
            last -> add(last, step, zone))
        .iterator();
  }
}

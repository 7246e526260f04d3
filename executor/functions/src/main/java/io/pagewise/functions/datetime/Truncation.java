package io.pagewise.functions.datetime;

import static io.pagewise.engine.function.CallWriter.invocation;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.function.Intrinsic;
import io.pagewise.engine.function.Trait;
import io.pagewise.types.datetime.CalendarUnit;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.datetime.Zone;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.Interval;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;

/// `date_trunc` and `date_bin`.
public final class Truncation {
  private static final Set<CalendarUnit> SPANS =
      EnumSet.range(CalendarUnit.MICROSECOND, CalendarUnit.MILLENNIUM);
  private static final FieldUnits TIMESTAMP = new FieldUnits(FieldUnits.TIMESTAMP, SPANS);
  private static final FieldUnits TIMESTAMPTZ = new FieldUnits(FieldUnits.TIMESTAMPTZ, SPANS);
  private static final FieldUnits INTERVAL =
      new FieldUnits(
          "interval",
          SPANS.stream().filter(unit -> unit != CalendarUnit.WEEK).collect(Collectors.toSet()));

  private Truncation() {}

  @Builtin(value = "timestamp_trunc", traits = Trait.TOTAL)
  public static long timestamp(CallContext context, String word, long timestamp) {
    return truncate(context.cached(word, TIMESTAMP::readSpan), timestamp, Zone.UTC);
  }

  @Builtin(value = "timestamptz_trunc", traits = Trait.TOTAL)
  public static long instant(CallContext context, String word, long instant) {
    return truncate(
        context.cached(word, TIMESTAMPTZ::readSpan), instant, context.settings().zone());
  }

  @Intrinsic("timestamp_trunc")
  public static void timestamp(CallWriter call) {
    write(call, TIMESTAMP, Zone.UTC);
  }

  @Intrinsic("timestamptz_trunc")
  public static void instant(CallWriter call) {
    write(call, TIMESTAMPTZ, call.context().settings().zone());
  }

  private static void write(CallWriter call, FieldUnits units, Zone zone) {
    if (call.constant(0) instanceof String word) {
      String unit = call.pass(CalendarUnit.class, units.readSpan(word));
      call.result(
          invocation(
              Truncation.class, "truncate", unit, call.take(1), call.pass(Zone.class, zone)));
    }
  }

  @Builtin("timestamptz_trunc_zone")
  public static long instant(CallContext context, String word, long instant, String zone) {
    return truncate(TIMESTAMPTZ.readSpan(word), instant, ZoneFunctions.named(context, zone));
  }

  /// Units below a day keep the instant's offset; the others look it up anew.
  public static long truncate(CalendarUnit unit, long instant, Zone zone) {
    if (!Timeline.isFinite(instant)) {
      return instant;
    }
    long local = zone.toLocal(instant);
    if (unit.compareTo(CalendarUnit.DAY) < 0) {
      return Timeline.checked(instant - Math.floorMod(local, micros(unit)));
    }
    return Timeline.checked(
        zone.toInstant(firstDay(unit, Timeline.dateOf(local)) * Timeline.MICROS_PER_DAY));
  }

  private static long firstDay(CalendarUnit unit, long date) {
    if (unit == CalendarUnit.DAY) {
      return date;
    }
    LocalDate day = Timeline.toLocalDate(date);
    int year = day.getYear();
    return Timeline.of(
        switch (unit) {
          case WEEK -> day.minusDays(day.getDayOfWeek().getValue() - 1);
          case MONTH -> day.withDayOfMonth(1);
          case QUARTER -> LocalDate.of(year, day.getMonth().firstMonthOfQuarter(), 1);
          case DECADE -> LocalDate.ofYearDay(year - Math.floorMod(year, 10), 1);
          case CENTURY -> LocalDate.ofYearDay(year - Math.floorMod(year - 1, 100), 1);
          case MILLENNIUM -> LocalDate.ofYearDay(year - Math.floorMod(year - 1, 1000), 1);
          default -> LocalDate.ofYearDay(year, 1);
        });
  }

  @Builtin("interval_trunc")
  public static Interval interval(CallContext context, String word, Interval interval) {
    CalendarUnit unit = context.cached(word, INTERVAL::readSpan);
    if (!interval.isFinite()) {
      return interval;
    }
    if (unit.compareTo(CalendarUnit.DAY) <= 0) {
      return new Interval(
          interval.months(),
          interval.days(),
          unit == CalendarUnit.DAY ? 0 : interval.micros() - interval.micros() % micros(unit));
    }
    int months =
        switch (unit) {
          case QUARTER -> 3;
          case YEAR -> 12;
          case DECADE -> 120;
          case CENTURY -> 1200;
          case MILLENNIUM -> 12_000;
          default -> 1;
        };
    return new Interval(interval.months() - interval.months() % months, 0, 0);
  }

  private static long micros(CalendarUnit unit) {
    return switch (unit) {
      case HOUR -> Timeline.MICROS_PER_HOUR;
      case MINUTE -> Timeline.MICROS_PER_MINUTE;
      case SECOND -> Timeline.MICROS_PER_SECOND;
      case MILLISECOND -> 1000;
      default -> 1;
    };
  }

  @Builtin({"timestamp_bin", "timestamptz_bin"})
  public static long bin(Interval stride, long timestamp, long origin) {
    if (!Timeline.isFinite(timestamp)) {
      return timestamp;
    }
    if (!Timeline.isFinite(origin) || !stride.isFinite()) {
      throw Timeline.outOfRange(stride.isFinite() ? "origin" : "stride");
    }
    if (stride.months() != 0) {
      throw new PagewiseException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "timestamps cannot be binned into intervals containing months or years");
    }
    try {
      long width =
          Math.addExact(
              Math.multiplyExact(stride.days(), Timeline.MICROS_PER_DAY), stride.micros());
      if (width <= 0) {
        throw new PagewiseException(
            SqlState.DATETIME_FIELD_OVERFLOW, "stride must be greater than zero");
      }
      return Timeline.checked(
          Math.subtractExact(
              timestamp, Math.floorMod(Math.subtractExact(timestamp, origin), width)));
    } catch (ArithmeticException _) {
      throw IntervalFunctions.outOfRange();
    }
  }
}

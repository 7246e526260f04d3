package io.pagewise.functions.datetime;

import static io.pagewise.engine.function.CallWriter.invocation;
import static io.pagewise.types.datetime.CalendarUnit.CENTURY;
import static io.pagewise.types.datetime.CalendarUnit.DAY;
import static io.pagewise.types.datetime.CalendarUnit.DECADE;
import static io.pagewise.types.datetime.CalendarUnit.DOW;
import static io.pagewise.types.datetime.CalendarUnit.EPOCH;
import static io.pagewise.types.datetime.CalendarUnit.HOUR;
import static io.pagewise.types.datetime.CalendarUnit.ISOYEAR;
import static io.pagewise.types.datetime.CalendarUnit.JULIAN;
import static io.pagewise.types.datetime.CalendarUnit.MICROSECOND;
import static io.pagewise.types.datetime.CalendarUnit.MILLENNIUM;
import static io.pagewise.types.datetime.CalendarUnit.TIMEZONE;
import static io.pagewise.types.datetime.CalendarUnit.TIMEZONE_MINUTE;
import static io.pagewise.types.datetime.CalendarUnit.WEEK;
import static io.pagewise.types.datetime.CalendarUnit.YEAR;

import io.pagewise.engine.bytes.StoredIntervals;
import io.pagewise.engine.bytes.StoredResult;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.function.Intrinsic;
import io.pagewise.engine.function.Trait;
import io.pagewise.engine.vector.Decimals;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.datetime.CalendarUnit;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.datetime.Zone;
import io.pagewise.types.value.Interval;
import io.pagewise.types.value.Numeric;
import io.pagewise.types.value.NumericMath;
import io.pagewise.types.value.TimeTz;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// `extract`, which gives a `numeric`, and `date_part`, which gives a `double precision`. The
/// second is not the first rounded: it does its own arithmetic, as PostgreSQL's does.
public final class Extraction {
  private static final long UNIX_MICROS = -Timeline.UNIX_EPOCH;

  private static final Set<CalendarUnit> CLOCK = EnumSet.range(MICROSECOND, HOUR);
  private static final Set<CalendarUnit> CALENDAR =
      union(EnumSet.range(DAY, MILLENNIUM), EnumSet.range(DOW, JULIAN));
  private static final Set<CalendarUnit> ZONE = EnumSet.range(TIMEZONE, TIMEZONE_MINUTE);

  /// The fields that grow without end. The others of an infinite value are NULL.
  private static final Set<CalendarUnit> UNBOUNDED =
      EnumSet.of(YEAR, DECADE, CENTURY, MILLENNIUM, ISOYEAR, JULIAN, EPOCH);

  private static final FieldUnits DATE = new FieldUnits("date", CALENDAR);
  private static final FieldUnits TIMESTAMP =
      new FieldUnits(FieldUnits.TIMESTAMP, union(CALENDAR, CLOCK));
  private static final FieldUnits TIMESTAMPTZ =
      new FieldUnits(FieldUnits.TIMESTAMPTZ, EnumSet.allOf(CalendarUnit.class));
  private static final FieldUnits TIME =
      new FieldUnits("time without time zone", union(CLOCK, Set.of(EPOCH)));
  private static final FieldUnits TIMETZ =
      new FieldUnits("time with time zone", union(TIME.supported(), ZONE));
  private static final FieldUnits INTERVAL =
      new FieldUnits("interval", union(EnumSet.range(MICROSECOND, MILLENNIUM), Set.of(EPOCH)));
  private static final FieldUnits INTERVAL_BEFORE_18 =
      new FieldUnits(
          "interval",
          INTERVAL.supported().stream().filter(unit -> unit != WEEK).collect(Collectors.toSet()));

  private Extraction() {}

  private static Set<CalendarUnit> union(Set<CalendarUnit> some, Set<CalendarUnit> more) {
    Set<CalendarUnit> all = EnumSet.copyOf(some);
    all.addAll(more);
    return all;
  }

  @Builtin(value = "extract_date", traits = Trait.TOTAL)
  public static @Nullable Numeric ofDate(CallContext context, String word, long date) {
    CalendarUnit unit = context.cached(word, DATE::read);
    if (!Timeline.isFiniteDate(date)) {
      return ofInfinity(UNBOUNDED.contains(unit), date);
    }
    return Numeric.of(calendarField(unit, date));
  }

  @Intrinsic("extract_date")
  public static void ofDate(CallWriter call) {
    if (call.constant(0) instanceof String word) {
      CalendarUnit unit = DATE.read(word);
      call.attempt(
          unit == YEAR
              ? invocation(Years.class, "year", call.take(1))
              : invocation(
                  Extraction.class,
                  "decimalOfDate",
                  call.pass(CalendarUnit.class, unit),
                  call.take(1)));
    }
  }

  /// This and the like answer as [StoredResult] describes.
  public static long decimalOfDate(CalendarUnit unit, long date) {
    return Timeline.isFiniteDate(date)
        ? Decimals.pack(calendarField(unit, date), 0)
        : StoredResult.DECLINED;
  }

  @Intrinsic({"extract_timestamp", "extract_timestamptz", "timestamp_part", "timestamptz_part"})
  public static void ofInstant(CallWriter call) {
    CallContext context = call.context();
    if (call.constant(0) instanceof String word) {
      boolean zoned =
          context.types().get(context.argumentType(1).oid()).base().oid() == Oids.TIMESTAMPTZ;
      call.attempt(
          invocation(
              Extraction.class,
              context.resultType().oid() == Oids.FLOAT8 ? "doubleOfInstant" : "decimalOfInstant",
              call.pass(CalendarUnit.class, (zoned ? TIMESTAMPTZ : TIMESTAMP).read(word)),
              call.pass(Zone.class, zoned ? context.settings().zone() : Zone.UTC),
              call.take(1)));
    }
  }

  public static long decimalOfInstant(CalendarUnit unit, Zone zone, long instant) {
    if (!Decimals.fits(instant) || unit == JULIAN) {
      return StoredResult.DECLINED;
    }
    long field = unit == EPOCH ? instant + UNIX_MICROS : field(unit, instant, zone);
    return Decimals.fits(field) ? Decimals.pack(field, scale(unit)) : StoredResult.DECLINED;
  }

  public static long doubleOfInstant(CalendarUnit unit, Zone zone, long instant) {
    return Timeline.isFinite(instant)
        ? Double.doubleToRawLongBits(approximateFinite(unit, instant, zone))
        : StoredResult.DECLINED;
  }

  @Intrinsic("extract_interval")
  public static void ofInterval(CallWriter call) {
    if (call.constant(0) instanceof String word && INTERVAL.read(word) == EPOCH) {
      call.attempt(invocation(Extraction.class, "secondsOfInterval", call.take(1)));
    }
  }

  public static long secondsOfInterval(long address, int length) {
    Interval interval = StoredIntervals.read(address, length);
    long seconds = calendarSeconds(interval);
    long micros = seconds * Timeline.MICROS_PER_SECOND + interval.micros();
    return Math.abs(seconds) < 1L << 40 && Decimals.fits(interval.micros()) && Decimals.fits(micros)
        ? Decimals.pack(micros, scale(EPOCH))
        : StoredResult.DECLINED;
  }

  @Builtin(value = "extract_timestamp", traits = Trait.TOTAL)
  public static @Nullable Numeric ofTimestamp(CallContext context, String word, long timestamp) {
    return exact(timestampUnit(context, word, timestamp), timestamp, Zone.UTC);
  }

  @Builtin(value = "extract_timestamptz", traits = Trait.TOTAL)
  public static @Nullable Numeric ofInstant(CallContext context, String word, long instant) {
    return exact(context.cached(word, TIMESTAMPTZ::read), instant, context.settings().zone());
  }

  @Builtin(value = "timestamp_part", traits = Trait.TOTAL)
  public static @Nullable Double partOfTimestamp(CallContext context, String word, long timestamp) {
    return approximate(timestampUnit(context, word, timestamp), timestamp, Zone.UTC);
  }

  @Builtin(value = "timestamptz_part", traits = Trait.TOTAL)
  public static @Nullable Double partOfInstant(CallContext context, String word, long instant) {
    return approximate(context.cached(word, TIMESTAMPTZ::read), instant, context.settings().zone());
  }

  private static CalendarUnit timestampUnit(CallContext context, String word, long timestamp) {
    return Timeline.isFinite(timestamp)
        ? context.cached(word, TIMESTAMP::read)
        : TIMESTAMPTZ.read(word);
  }

  private static @Nullable Numeric exact(CalendarUnit unit, long instant, Zone zone) {
    if (!Timeline.isFinite(instant)) {
      return ofInfinity(UNBOUNDED.contains(unit), instant);
    }
    if (unit == EPOCH) {
      return unixSeconds(instant);
    }
    Numeric field = scaled(unit, field(unit, instant, zone));
    return unit == JULIAN
        ? NumericMath.add(
            field,
            NumericMath.divide(
                Numeric.of(Timeline.timeOf(zone.toLocal(instant))),
                Numeric.of(Timeline.MICROS_PER_DAY)))
        : field;
  }

  /// In the last years, where the microseconds pass 64 bits, PostgreSQL divides and loses digits.
  private static Numeric unixSeconds(long instant) {
    if (instant < Long.MAX_VALUE - UNIX_MICROS) {
      return Numeric.of(instant + UNIX_MICROS, 6);
    }
    Numeric micros = NumericMath.add(Numeric.of(instant), Numeric.of(UNIX_MICROS));
    return Numeric.of(
        NumericMath.divide(micros, Numeric.of(Timeline.MICROS_PER_SECOND))
            .toBigDecimal()
            .setScale(6, RoundingMode.HALF_UP));
  }

  private static @Nullable Double approximate(CalendarUnit unit, long instant, Zone zone) {
    if (!Timeline.isFinite(instant)) {
      return UNBOUNDED.contains(unit) ? instant * Double.POSITIVE_INFINITY : null;
    }
    return approximateFinite(unit, instant, zone);
  }

  private static double approximateFinite(CalendarUnit unit, long instant, Zone zone) {
    if (unit == EPOCH) {
      return (instant < Long.MAX_VALUE - UNIX_MICROS
              ? (double) (instant + UNIX_MICROS)
              : (double) instant + UNIX_MICROS)
          / 1e6;
    }
    double field = floating(unit, field(unit, instant, zone));
    return unit == JULIAN
        ? field
            + floating(CalendarUnit.SECOND, Timeline.timeOf(zone.toLocal(instant)))
                / Timeline.SECONDS_PER_DAY
        : field;
  }

  @Builtin("extract_time")
  public static Numeric ofTime(CallContext context, String word, long time) {
    CalendarUnit unit = context.cached(word, TIME::read);
    return scaled(unit, clockField(unit, time));
  }

  @Builtin("time_part")
  public static double partOfTime(CallContext context, String word, long time) {
    CalendarUnit unit = context.cached(word, TIME::read);
    return floating(unit, clockField(unit, time));
  }

  @Builtin("extract_timetz")
  public static Numeric ofZonedTime(CallContext context, String word, TimeTz time) {
    CalendarUnit unit = context.cached(word, TIMETZ::read);
    return scaled(unit, unit == EPOCH ? time.utcMicros() : field(unit, time));
  }

  @Builtin("timetz_part")
  public static double partOfZonedTime(CallContext context, String word, TimeTz time) {
    CalendarUnit unit = context.cached(word, TIMETZ::read);
    return floating(unit, field(unit, time)) + (unit == EPOCH ? time.secondsWest() : 0);
  }

  @Builtin("extract_interval")
  public static @Nullable Numeric ofInterval(CallContext context, String word, Interval interval) {
    CalendarUnit unit = intervalUnit(context, word);
    if (!interval.isFinite()) {
      return ofInfinity(UNBOUNDED.contains(unit) || unit == DAY || unit == HOUR, interval.signum());
    }
    if (unit == EPOCH) {
      return Numeric.of(
          BigDecimal.valueOf(interval.micros(), 6)
              .add(BigDecimal.valueOf(calendarSeconds(interval))));
    }
    return scaled(unit, field(unit, interval, context.types().majorVersion()));
  }

  @Builtin("interval_part")
  public static @Nullable Double partOfInterval(
      CallContext context, String word, Interval interval) {
    if (!interval.isFinite()) {
      Numeric infinity = ofInterval(context, word, interval);
      return infinity == null ? null : infinity.toDouble();
    }
    CalendarUnit unit = intervalUnit(context, word);
    if (unit != EPOCH) {
      return floating(unit, field(unit, interval, context.types().majorVersion()));
    }
    int years = interval.months() / 12;
    return interval.micros() / 1e6
        + 365.25 * Timeline.SECONDS_PER_DAY * years
        + 30.0 * Timeline.SECONDS_PER_DAY * (interval.months() % 12)
        + (double) Timeline.SECONDS_PER_DAY * interval.days();
  }

  private static CalendarUnit intervalUnit(CallContext context, String word) {
    return context.cached(
        word, (context.types().majorVersion() >= 18 ? INTERVAL : INTERVAL_BEFORE_18)::read);
  }

  /// A year counts as 365.25 days here, and any other month as 30.
  private static long calendarSeconds(Interval interval) {
    long quarterDays =
        interval.months() / 12 * 1461L + interval.months() % 12 * 120L + interval.days() * 4L;
    return quarterDays * (Timeline.SECONDS_PER_DAY / 4);
  }

  private static @Nullable Numeric ofInfinity(boolean unbounded, long sign) {
    if (!unbounded) {
      return null;
    }
    return sign < 0 ? Numeric.NEGATIVE_INFINITY : Numeric.POSITIVE_INFINITY;
  }

  /// Fields with a fraction come as microseconds.
  private static Numeric scaled(CalendarUnit unit, long field) {
    return Numeric.of(field, scale(unit));
  }

  private static int scale(CalendarUnit unit) {
    return switch (unit) {
      case MILLISECOND -> 3;
      case SECOND, EPOCH -> 6;
      default -> 0;
    };
  }

  private static double floating(CalendarUnit unit, long field) {
    long seconds = field / Timeline.MICROS_PER_SECOND;
    long fraction = field % Timeline.MICROS_PER_SECOND;
    return switch (unit) {
      case MILLISECOND -> seconds * 1e3 + fraction / 1e3;
      case SECOND -> seconds + fraction / 1e6;
      case EPOCH -> field / 1e6;
      default -> (double) field;
    };
  }

  private static long field(CalendarUnit unit, long instant, Zone zone) {
    if (ZONE.contains(unit)) {
      return zoneField(unit, zone.at(instant).offset());
    }
    long local = zone.toLocal(instant);
    return CLOCK.contains(unit)
        ? clockField(unit, Timeline.timeOf(local))
        : calendarField(unit, Timeline.dateOf(local));
  }

  private static long field(CalendarUnit unit, TimeTz time) {
    return ZONE.contains(unit)
        ? zoneField(unit, -time.secondsWest())
        : clockField(unit, time.micros());
  }

  private static long field(CalendarUnit unit, Interval interval, int majorVersion) {
    int months = interval.months();
    return switch (unit) {
      case DAY -> interval.days();
      case WEEK -> interval.days() / 7;
      case MONTH -> months % 12;
      case QUARTER -> months % 12 / 3 + (months < 0 && majorVersion >= 18 ? -1 : 1);
      case YEAR -> months / 12;
      case DECADE -> months / 120;
      case CENTURY -> months / 1200;
      case MILLENNIUM -> months / 12_000;
      default -> clockField(unit, interval.micros());
    };
  }

  private static long zoneField(CalendarUnit unit, int offset) {
    return switch (unit) {
      case TIMEZONE_HOUR -> offset / 3600;
      case TIMEZONE_MINUTE -> offset / 60 % 60;
      default -> offset;
    };
  }

  private static long clockField(CalendarUnit unit, long micros) {
    return switch (unit) {
      case EPOCH -> micros;
      case HOUR -> micros / Timeline.MICROS_PER_HOUR;
      case MINUTE -> micros / Timeline.MICROS_PER_MINUTE % 60;
      default -> micros % Timeline.MICROS_PER_MINUTE;
    };
  }

  private static long calendarField(CalendarUnit unit, long date) {
    LocalDate day = Timeline.toLocalDate(date);
    return switch (unit) {
      case DAY -> day.getDayOfMonth();
      case WEEK -> day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case MONTH -> day.getMonthValue();
      case QUARTER -> (day.getMonthValue() + 2) / 3;
      case YEAR -> skipZero(day.getYear());
      case DECADE -> Math.floorDiv(day.getYear(), 10);
      case CENTURY -> skipZero(Math.ceilDiv(day.getYear(), 100));
      case MILLENNIUM -> skipZero(Math.ceilDiv(day.getYear(), 1000));
      case DOW -> day.getDayOfWeek().getValue() % 7;
      case ISODOW -> day.getDayOfWeek().getValue();
      case DOY -> day.getDayOfYear();
      case ISOYEAR -> skipZero(day.get(IsoFields.WEEK_BASED_YEAR));
      case JULIAN -> date + Timeline.EPOCH_JULIAN_DAY;
      default -> (date + Timeline.EPOCH_UNIX_DAYS) * Timeline.SECONDS_PER_DAY;
    };
  }

  /// There is no year, century or millennium 0.
  static int skipZero(int count) {
    return count > 0 ? count : count - 1;
  }
}

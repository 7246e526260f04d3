package io.pagewise.functions.datetime;

import static io.pagewise.engine.function.CallWriter.invocation;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.function.Intrinsic;
import io.pagewise.types.cache.BoundedCache;
import io.pagewise.types.cache.RetainedSize;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.datetime.IntervalText;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.datetime.Zone;
import io.pagewise.types.datetime.ZoneAbbreviations;
import io.pagewise.types.datetime.ZonePeriod;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.Interval;
import io.pagewise.types.value.TimeTz;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;

/// `AT TIME ZONE`, the casts that use the session's zone, the clock, and the lists of zones.
public final class ZoneFunctions {
  /// For each call, since a column may name another zone in every row.
  private static final int NAMED_ZONES_BYTES = 1 << 16;

  private ZoneFunctions() {}

  static Zone named(CallContext context, String name) {
    Zone session = context.settings().dateTime().abbreviationZone(context.types().majorVersion());
    return context
        .cached(
            session,
            _ ->
                new BoundedCache<String, Zone>(
                    NAMED_ZONES_BYTES, (key, _) -> RetainedSize.ofText(key)))
        .get(name, _ -> Zone.named(name, session));
  }

  private static Zone ofInterval(CallContext context, Interval offset) {
    if (offset.months() != 0 || offset.days() != 0) {
      throw new PagewiseException(
          SqlState.INVALID_PARAMETER_VALUE,
          "interval time zone \"%s\" must %s"
              .formatted(
                  IntervalText.format(offset, context.settings().dateTime().intervalStyle()),
                  offset.isFinite() ? "not include months or days" : "be finite"));
    }
    return Zone.fixed((int) (offset.micros() / Timeline.MICROS_PER_SECOND), "");
  }

  public static long toLocal(Zone zone, long instant) {
    return Timeline.isFinite(instant) ? Timeline.checked(zone.toLocal(instant)) : instant;
  }

  public static long toInstant(Zone zone, long local) {
    return Timeline.isFinite(local) ? Timeline.checked(zone.toInstant(local)) : local;
  }

  @Builtin({"timestamptz_timestamp", "timestamptz_at_local"})
  public static long toLocal(CallContext context, long instant) {
    return toLocal(context.settings().zone(), instant);
  }

  @Builtin("timestamptz_zone")
  public static long toLocal(CallContext context, String zone, long instant) {
    return Timeline.isFinite(instant) ? toLocal(named(context, zone), instant) : instant;
  }

  @Builtin("timestamptz_izone")
  public static long toLocal(CallContext context, Interval offset, long instant) {
    return toLocal(ofInterval(context, offset), instant);
  }

  @Builtin({"timestamp_timestamptz", "timestamp_at_local"})
  public static long toInstant(CallContext context, long local) {
    return toInstant(context.settings().zone(), local);
  }

  @Builtin("timestamp_zone")
  public static long toInstant(CallContext context, String zone, long local) {
    return Timeline.isFinite(local) ? toInstant(named(context, zone), local) : local;
  }

  @Intrinsic("timestamptz_zone")
  public static void toLocal(CallWriter call) {
    writeInZone(call, "toLocal");
  }

  @Intrinsic("timestamp_zone")
  public static void toInstant(CallWriter call) {
    writeInZone(call, "toInstant");
  }

  private static void writeInZone(CallWriter call, String method) {
    if (call.constant(0) instanceof String name) {
      String zone = call.pass(Zone.class, named(call.context(), name));
      call.result(invocation(ZoneFunctions.class, method, zone, call.take(1)));
    }
  }

  @Builtin("timestamp_izone")
  public static long toInstant(CallContext context, Interval offset, long local) {
    return toInstant(ofInterval(context, offset), local);
  }

  @Builtin("timetz_at_local")
  public static TimeTz move(CallContext context, TimeTz time) {
    return moveTo(context.settings().zone().at(now(context)), time);
  }

  @Builtin("timetz_zone")
  public static TimeTz move(CallContext context, String zone, TimeTz time) {
    return moveTo(named(context, zone).at(now(context)), time);
  }

  @Builtin("timetz_izone")
  public static TimeTz move(CallContext context, Interval offset, TimeTz time) {
    return moveTo(ofInterval(context, offset).at(0), time);
  }

  private static TimeTz moveTo(ZonePeriod period, TimeTz time) {
    return new TimeTz(
        Timeline.timeOf(time.utcMicros() + period.offset() * Timeline.MICROS_PER_SECOND),
        -period.offset());
  }

  @Builtin("now")
  public static long now(CallContext context) {
    return context.settings().transactionStart();
  }

  @Builtin("statement_timestamp")
  public static long statementStart(CallContext context) {
    return context.session().statementStart();
  }

  @Builtin("clock_timestamp")
  public static long clock() {
    return Timeline.of(Instant.now());
  }

  @Builtin("timeofday")
  public static String timeOfDay(CallContext context) {
    return DateTemplate.parse("Dy Mon DD HH24:MI:SS.US YYYY TZ")
        .format(ClockFields.ofInstant(clock(), context.settings().zone()));
  }

  @Builtin("pg_timezone_names")
  public static Iterator<RowValue> zoneNames(CallContext context) {
    return Zone.names().stream()
        .map(
            name -> {
              ZonePeriod period = Zone.find(name).orElseThrow().at(now(context));
              return new RowValue(
                  Oids.RECORD,
                  List.of(TypeRef.TEXT, TypeRef.TEXT, TypeRef.of(Oids.INTERVAL), TypeRef.BOOL),
                  List.of("name", "abbrev", "utc_offset", "is_dst"),
                  new Object[] {name, period.abbreviation(), offset(period), period.daylight()});
            })
        .iterator();
  }

  @Builtin({"pg_timezone_abbrevs", "pg_timezone_abbrevs_abbrevs"})
  public static Iterator<RowValue> abbreviations(CallContext context) {
    return ZoneAbbreviations.names().stream()
        .map(
            name -> {
              ZonePeriod period = Zone.named(name, Zone.UTC).at(now(context));
              return abbreviationRow(
                  name, period, period.daylight() || ZoneAbbreviations.isDaylight(name));
            })
        .iterator();
  }

  @Builtin("pg_timezone_abbrevs_zone")
  public static Iterator<RowValue> sessionAbbreviations(CallContext context) {
    return context.settings().zone().abbreviations(now(context)).stream()
        .filter(period -> period.abbreviation().matches("[A-Z]+"))
        .map(period -> abbreviationRow(period.abbreviation(), period, period.daylight()))
        .iterator();
  }

  private static RowValue abbreviationRow(String name, ZonePeriod period, boolean daylight) {
    return new RowValue(
        Oids.RECORD,
        List.of(TypeRef.TEXT, TypeRef.of(Oids.INTERVAL), TypeRef.BOOL),
        List.of("abbrev", "utc_offset", "is_dst"),
        new Object[] {name, offset(period), daylight});
  }

  private static Interval offset(ZonePeriod period) {
    return new Interval(0, 0, period.offset() * Timeline.MICROS_PER_SECOND);
  }
}

package io.pagewise.types.codec;

import io.pagewise.types.datetime.DateTimeParser;
import io.pagewise.types.datetime.DateTimeText;
import io.pagewise.types.datetime.IntervalModifier;
import io.pagewise.types.datetime.IntervalParser;
import io.pagewise.types.datetime.IntervalText;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.Interval;
import io.pagewise.types.value.TimeTz;
import java.util.Comparator;

/// The codecs of dates, times and intervals. [Timeline] describes their units.
final class DateTimeCodecs {
  private DateTimeCodecs() {}

  private static long checkedTime(long micros) {
    if (micros < 0 || micros > Timeline.MICROS_PER_DAY) {
      throw Timeline.outOfRange("time");
    }
    return micros;
  }

  static final class Day extends LongCodec {
    private final int majorVersion;

    Day(int majorVersion) {
      super("date", 4, true);
      this.majorVersion = majorVersion;
    }

    @Override
    protected Long receive(DatumReader in, int modifier, TypeSettings settings) {
      long date = read(in);
      if (Timeline.isFiniteDate(date) && !Timeline.isValidDate(date)) {
        throw Timeline.outOfRange(name);
      }
      return date;
    }

    @Override
    protected String format(Long value, TypeSettings settings) {
      return DateTimeText.date(value, settings.dateTime());
    }

    @Override
    protected Long parse(String text, int modifier, TypeSettings settings) {
      return DateTimeParser.date(text, settings.dateTime(), majorVersion);
    }
  }

  static final class Moment extends LongCodec {
    private final boolean zoned;
    private final int majorVersion;

    Moment(boolean zoned, int majorVersion) {
      super("timestamp", 8, true);
      this.zoned = zoned;
      this.majorVersion = majorVersion;
    }

    @Override
    protected Long receive(DatumReader in, int modifier, TypeSettings settings) {
      long timestamp = read(in);
      return Timeline.isFinite(timestamp)
          ? Timeline.round(Timeline.checked(timestamp), modifier)
          : timestamp;
    }

    @Override
    protected String format(Long value, TypeSettings settings) {
      return DateTimeText.timestamp(value, zoned, settings.dateTime());
    }

    @Override
    protected Long parse(String text, int modifier, TypeSettings settings) {
      return Timeline.round(
          DateTimeParser.timestamp(text, zoned, settings.dateTime(), majorVersion), modifier);
    }
  }

  static final class Clock extends LongCodec {
    private final int majorVersion;

    Clock(int majorVersion) {
      super("time", 8, true);
      this.majorVersion = majorVersion;
    }

    @Override
    protected Long receive(DatumReader in, int modifier, TypeSettings settings) {
      return Timeline.round(checkedTime(read(in)), modifier);
    }

    @Override
    protected String format(Long value, TypeSettings settings) {
      return DateTimeText.time(value);
    }

    @Override
    protected Long parse(String text, int modifier, TypeSettings settings) {
      return Timeline.round(
          DateTimeParser.time(text, false, settings.dateTime(), majorVersion).micros(), modifier);
    }
  }

  /// 64 bits of microseconds, then 32 of the zone.
  static final class ZonedClock extends TypedCodec<TimeTz> {
    private final int majorVersion;

    ZonedClock(int majorVersion) {
      super("time with time zone", TimeTz.class, Likeness.PLAIN);
      this.majorVersion = majorVersion;
    }

    @Override
    protected TimeTz read(DatumReader in) {
      return new TimeTz(in.i64(), in.i32());
    }

    @Override
    protected void write(DatumWriter out, TimeTz value) {
      out.i64(value.micros()).i32(value.secondsWest());
    }

    @Override
    protected TimeTz receive(DatumReader in, int modifier, TypeSettings settings) {
      return rounded(read(in), modifier);
    }

    @Override
    protected String format(TimeTz value, TypeSettings settings) {
      return DateTimeText.time(value);
    }

    @Override
    protected TimeTz parse(String text, int modifier, TypeSettings settings) {
      return rounded(DateTimeParser.time(text, true, settings.dateTime(), majorVersion), modifier);
    }

    private static TimeTz rounded(TimeTz time, int precision) {
      return new TimeTz(Timeline.round(checkedTime(time.micros()), precision), time.secondsWest());
    }

    @Override
    protected Comparator<TimeTz> comparator(int collation) {
      return Comparator.naturalOrder();
    }

    @Override
    public Likeness ordering(int collation) {
      return Likeness.OPAQUE;
    }
  }

  /// 64 bits of microseconds, then 32 each of days and months.
  static final class Span extends TypedCodec<Interval> {
    private final boolean hasInfinities;

    Span(int majorVersion) {
      super("interval", Interval.class, Likeness.OPAQUE);
      hasInfinities = majorVersion >= 17;
    }

    @Override
    protected Interval read(DatumReader in) {
      long micros = in.i64();
      int days = in.i32();
      return new Interval(in.i32(), days, micros);
    }

    @Override
    protected void write(DatumWriter out, Interval value) {
      out.i64(value.micros()).i32(value.days()).i32(value.months());
    }

    @Override
    protected Interval receive(DatumReader in, int modifier, TypeSettings settings) {
      return IntervalModifier.apply(read(in), modifier);
    }

    @Override
    protected String format(Interval value, TypeSettings settings) {
      return IntervalText.format(value, settings.dateTime().intervalStyle());
    }

    @Override
    protected Interval parse(String text, int modifier, TypeSettings settings) {
      Interval value = IntervalParser.parse(text, modifier, settings.dateTime().intervalStyle());
      if (!value.isFinite() && !hasInfinities) {
        throw new PagewiseException(
            SqlState.INVALID_DATETIME_FORMAT,
            "invalid input syntax for type interval: \"%s\"".formatted(text));
      }
      return value;
    }

    @Override
    protected Comparator<Interval> comparator(int collation) {
      return Comparator.naturalOrder();
    }

    @Override
    protected long hashOf(Interval value, int collation) {
      return value.spanDays() * Timeline.MICROS_PER_DAY + value.spanMicros();
    }
  }
}

package io.pagewise.server.format;

import io.pagewise.engine.bytes.ByteSink;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.datetime.Zone;
import java.time.LocalDate;

/// The text of the everyday values of dates and times, written from their slots.
final class SlotText {
  /// Returns false, having written nothing, for a value that it leaves to the codec.
  interface Writer {
    boolean write(long slot, ByteSink out);
  }

  private static final long FIRST_DAY = Timeline.of(LocalDate.of(1, 1, 1));
  private static final long LAST_DAY = Timeline.of(LocalDate.of(9999, 12, 31));

  private SlotText() {}

  static boolean date(long days, ByteSink out) {
    if (days < FIRST_DAY || days > LAST_DAY) {
      return false;
    }
    LocalDate date = Timeline.toLocalDate(days);
    out.digits(date.getYear(), 4);
    out.int8('-').digits(date.getMonthValue(), 2);
    out.int8('-').digits(date.getDayOfMonth(), 2);
    return true;
  }

  static boolean timestamp(long micros, ByteSink out) {
    if (!date(Timeline.dateOf(micros), out)) {
      return false;
    }
    long time = Timeline.timeOf(micros);
    long seconds = time / Timeline.MICROS_PER_SECOND;
    out.int8(' ').digits(seconds / 3600, 2);
    out.int8(':').digits(seconds / 60 % 60, 2);
    out.int8(':').digits(seconds % 60, 2);
    long fraction = time % Timeline.MICROS_PER_SECOND;
    if (fraction != 0) {
      int width = 6;
      for (; fraction % 10 == 0; fraction /= 10) {
        width--;
      }
      out.int8('.').digits(fraction, width);
    }
    return true;
  }

  static boolean instant(long micros, Zone zone, ByteSink out) {
    long day = Timeline.dateOf(micros);
    if (day < FIRST_DAY || day > LAST_DAY) {
      return false;
    }
    int offset = zone.at(micros).offset();
    if (offset % 60 != 0 || !timestamp(micros + offset * Timeline.MICROS_PER_SECOND, out)) {
      return false;
    }
    int minutes = Math.abs(offset) / 60;
    out.int8(offset < 0 ? '-' : '+').digits(minutes / 60, minutes < 6000 ? 2 : 3);
    if (minutes % 60 != 0) {
      out.int8(':').digits(minutes % 60, 2);
    }
    return true;
  }
}

package io.pagewise.server.past;

import io.pagewise.types.datetime.Timeline;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/// Divides a stretch of time into periods of a round length. Times are `timestamptz`.
record TimeBuckets(long start, long width, int count) {
  private static final long[] ROUND_MILLIS = {
    1,
    2,
    5,
    10,
    20,
    50,
    100,
    200,
    500,
    1000,
    2000,
    5000,
    10_000,
    15_000,
    30_000,
    60_000,
    120_000,
    300_000,
    600_000,
    900_000,
    1_800_000,
    3_600_000,
    7_200_000,
    10_800_000,
    21_600_000,
    43_200_000,
    86_400_000
  };

  static TimeBuckets of(long from, long to, int most) {
    for (int step = 0; ; step++) {
      int last = ROUND_MILLIS.length - 1;
      long width = 1000 * ROUND_MILLIS[Math.min(step, last)] << Math.max(0, step - last);
      long start = Math.floorDiv(from, width) * width;
      long count = Math.max(0, to - start) / width + 1;
      if (count <= most) {
        return new TimeBuckets(start, width, (int) count);
      }
    }
  }

  /// A server's clock can be set back, so a time may lie outside.
  int indexOf(long time) {
    return Math.clamp((time - start) / width, 0, count - 1);
  }

  /// When a period begins, in UTC.
  String label(int index) {
    return format(start + index * width, width < Timeline.MICROS_PER_SECOND);
  }

  static String format(long time, boolean millis) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss" + (millis ? ".SSS" : ""), Locale.ROOT)
        .format(Timeline.toLocalDateTime(time));
  }
}

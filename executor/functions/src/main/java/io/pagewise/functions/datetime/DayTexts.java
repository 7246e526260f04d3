package io.pagewise.functions.datetime;

import static io.pagewise.engine.function.CallWriter.RESULT;

import io.pagewise.engine.bytes.StoredResult;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.datetime.Zone;
import io.pagewise.types.value.TextEncoding;

/// What a template without a time of day gave for recent days. For one worker.
public final class DayTexts {
  /// Eleven years of days fit without a clash.
  private static final int DAYS = 4096;

  /// A template that is no longer keeps the texts within a megabyte.
  private static final int LONGEST_TEMPLATE = 32;

  private final DateTemplate template;
  private final Zone zone;
  private final TextEncoding encoding;
  private final long[] days = new long[DAYS];
  private final byte[][] texts = new byte[DAYS][];

  private DayTexts(DateTemplate template, Zone zone, TextEncoding encoding) {
    this.template = template;
    this.zone = zone;
    this.encoding = encoding;
  }

  /// Writes a call of `to_char`, if its template allows it.
  static void write(CallWriter call, Zone zone) {
    if (call.constant(1) instanceof String text
        && !text.isEmpty()
        && text.length() <= LONGEST_TEMPLATE) {
      DateTemplate template = DateTemplate.parse(text);
      if (!template.translates() && template.showsOnlyTheDay()) {
        var texts = new DayTexts(template, zone, call.context().types().encoding());
        call.attempt(
            "%s.format(%s, %s)".formatted(call.pass(DayTexts.class, texts), call.take(0), RESULT));
      }
    }
  }

  /// As [StoredResult] describes.
  public long format(long instant, StoredResult result) {
    if (!Timeline.isFinite(instant)) {
      return StoredResult.NULL;
    }
    long day = Timeline.dateOf(zone.toLocal(instant));
    int slot = (int) day & (DAYS - 1);
    byte[] text = texts[slot];
    if (text == null || days[slot] != day) {
      text = encoding.encode(template.format(ClockFields.ofInstant(instant, zone)));
      texts[slot] = text;
      days[slot] = day;
    }
    return result.copy(text);
  }
}

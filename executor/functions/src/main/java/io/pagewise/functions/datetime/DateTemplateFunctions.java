package io.pagewise.functions.datetime;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.function.Intrinsic;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.datetime.Zone;
import io.pagewise.types.value.Interval;
import org.jspecify.annotations.Nullable;

/// `to_char` of timestamps and intervals, `to_date` and `to_timestamp`.
public final class DateTemplateFunctions {
  private DateTemplateFunctions() {}

  @Builtin("timestamp_to_char")
  public static @Nullable String formatTimestamp(
      CallContext context, long timestamp, String template) {
    return Timeline.isFinite(timestamp)
        ? format(context, ClockFields.ofTimestamp(timestamp), template)
        : null;
  }

  @Builtin("timestamptz_to_char")
  public static @Nullable String formatInstant(CallContext context, long instant, String template) {
    return Timeline.isFinite(instant)
        ? format(context, ClockFields.ofInstant(instant, context.settings().zone()), template)
        : null;
  }

  @Intrinsic("timestamp_to_char")
  public static void formatTimestamp(CallWriter call) {
    DayTexts.write(call, Zone.UTC);
  }

  @Intrinsic("timestamptz_to_char")
  public static void formatInstant(CallWriter call) {
    DayTexts.write(call, call.context().settings().zone());
  }

  @Builtin("interval_to_char")
  public static @Nullable String formatInterval(
      CallContext context, Interval interval, String template) {
    return interval.isFinite() ? format(context, ClockFields.ofInterval(interval), template) : null;
  }

  @Builtin("to_date")
  public static long toDate(CallContext context, String text, String template) {
    return scan(context, text, template).toDate();
  }

  @Builtin("to_timestamp")
  public static long toTimestamp(CallContext context, String text, String template) {
    return scan(context, text, template).toInstant(context.settings().zone());
  }

  private static @Nullable String format(CallContext context, ClockFields value, String template) {
    return template.isEmpty() ? null : compiled(context, template).format(value);
  }

  private static ScannedFields scan(CallContext context, String text, String template) {
    return TemplateScanner.scan(
        text,
        compiled(context, template),
        context.settings().dateTime().abbreviationZone(context.types().majorVersion()));
  }

  private static DateTemplate compiled(CallContext context, String text) {
    return context.cached(
        text,
        _ -> {
          DateTemplate template = DateTemplate.parse(text);
          if (template.translates()) {
            TemplateText.requireEnglish(context, "lc_time");
          }
          return template;
        });
  }
}

package io.pagewise.functions.datetime;

import static java.util.Objects.requireNonNull;

import io.pagewise.types.datetime.CalendarNames;
import io.pagewise.types.datetime.DateTimeText;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.InputText;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/// A template such as `FMDay, DDth Mon YYYY "at" HH24:MI`, and how it writes a value.
record DateTemplate(List<Item> items) {
  private static final Map<String, DateField> FIELDS = new HashMap<>();
  private static final int LONGEST_SPELLING = 5;
  private static final int NAME_WIDTH = 9;

  static {
    for (DateField field : DateField.values()) {
      for (String spelling : field.spellings()) {
        FIELDS.put(spelling, field);
        FIELDS.put(spelling.toLowerCase(Locale.ROOT), field);
      }
    }
  }

  sealed interface Item {}

  /// @param separator whether it is a space or punctuation, and was not quoted
  record Literal(char character, boolean separator) implements Item {}

  /// @param prefix `FM` (no padding), `TM` (translated, and no padding of names), or empty
  /// @param suffix `TH` or `th` for an ordinal, or empty
  record Slot(DateField field, String spelling, String prefix, String suffix) implements Item {
    int digits() {
      return field.digits(spelling);
    }

    boolean unpadded() {
      return prefix.equals("FM");
    }
  }

  static DateTemplate parse(String text) {
    List<Item> items = new ArrayList<>();
    int at = 0;
    for (int read = 0; at < text.length(); read++) {
      Stoppable.checkAfter(read);
      String prefix = oneOf(text, at, "FM", "fm", "TM", "tm");
      at += prefix.length();
      String spelling = spellingAt(text, at);
      if (!spelling.isEmpty()) {
        String suffix = oneOf(text, at + spelling.length(), "TH", "th", "SP");
        items.add(
            new Slot(
                requireNonNull(FIELDS.get(spelling)),
                spelling,
                prefix.toUpperCase(Locale.ROOT),
                suffix.replace("SP", "")));
        at += spelling.length() + suffix.length();
      } else if (at < text.length()) {
        StringBuilder literal = new StringBuilder();
        boolean quoted = text.charAt(at) == '"';
        at = TemplateText.readLiteral(text, at, literal);
        for (char c : literal.toString().toCharArray()) {
          Stoppable.checkAfter(items.size());
          items.add(new Literal(c, !quoted && isSeparator(c)));
        }
      }
    }
    return new DateTemplate(items);
  }

  static boolean isSeparator(int c) {
    return InputText.isSpace(c)
        || (c > ' ' && c < 127 && !InputText.isLetter(c) && !InputText.isDigit(c));
  }

  private static String oneOf(String text, int at, String... words) {
    return Stream.of(words).filter(word -> text.startsWith(word, at)).findFirst().orElse("");
  }

  private static String spellingAt(String text, int at) {
    for (int end = Math.min(text.length(), at + LONGEST_SPELLING); end > at; end--) {
      if (FIELDS.containsKey(text.substring(at, end))) {
        return text.substring(at, end);
      }
    }
    return "";
  }

  boolean translates() {
    return items.stream().anyMatch(item -> item instanceof Slot slot && slot.prefix.equals("TM"));
  }

  boolean showsOnlyTheDay() {
    return items.stream()
        .noneMatch(item -> item instanceof Slot slot && slot.field.variesWithinADay());
  }

  String format(ClockFields value) {
    StringBuilder out = new StringBuilder();
    for (Item item : items) {
      switch (item) {
        case Literal literal -> out.append(literal.character);
        case Slot slot when slot.digits() == 0 -> out.append(word(slot, value));
        case Slot slot -> appendNumber(out, slot, value);
      }
    }
    return out.toString();
  }

  private static String word(Slot slot, ClockFields value) {
    String word =
        switch (slot.field) {
          case ERA, DOTTED_ERA ->
              slot.field.spellings().get(value.calendarDate().getYear() > 0 ? 0 : 1);
          case MERIDIEM, DOTTED_MERIDIEM ->
              slot.field.spellings().get(value.hour() % 24 < 12 ? 0 : 1);
          case MONTH_NAME -> padded(slot, monthName(value), NAME_WIDTH);
          case SHORT_MONTH_NAME -> CalendarNames.abbreviate(monthName(value));
          case DAY_NAME -> padded(slot, dayName(value), NAME_WIDTH);
          case SHORT_DAY_NAME -> CalendarNames.abbreviate(dayName(value));
          case ROMAN_MONTH -> romanMonth(slot, value);
          case ZONE_NAME -> value.calendarZone().abbreviation();
          case ZONE_HOUR, ZONE_OFFSET -> offset(slot, value.calendarZone().offset());
          default -> "";
        };
    if (Character.isLowerCase(slot.spelling.charAt(0))) {
      return word.toLowerCase(Locale.ROOT);
    }
    return Character.isLowerCase(slot.spelling.charAt(1)) ? word : word.toUpperCase(Locale.ROOT);
  }

  private static String monthName(ClockFields value) {
    return CalendarNames.MONTHS.get(value.calendarDate().getMonthValue() - 1);
  }

  private static String dayName(ClockFields value) {
    return CalendarNames.DAYS.get(value.calendarDate().getDayOfWeek().getValue() % 7);
  }

  private static String padded(Slot slot, String word, int width) {
    return slot.prefix.isEmpty() ? word + " ".repeat(width - word.length()) : word;
  }

  /// A negative interval counts its months back from December.
  private static String romanMonth(Slot slot, ClockFields value) {
    if (value.month() == 0) {
      return value.year() == 0 ? "" : padded(slot, value.year() > 0 ? "XII" : "I", 4);
    }
    return padded(
        slot, TemplateText.roman(value.month() > 0 ? value.month() : 13 + value.month()), 4);
  }

  private static String offset(Slot slot, int seconds) {
    boolean whole = slot.field == DateField.ZONE_OFFSET;
    StringBuilder out =
        DateTimeText.pad(
            new StringBuilder(seconds < 0 ? "-" : "+"),
            Math.abs(seconds) / 3600,
            whole && slot.unpadded() ? 1 : 2);
    return (whole && seconds % 3600 != 0
            ? DateTimeText.pad(out.append(':'), Math.abs(seconds) / 60 % 60, 2)
            : out)
        .toString();
  }

  private static void appendNumber(StringBuilder out, Slot slot, ClockFields value) {
    long number = number(slot, value);
    int width = slot.unpadded() ? 1 : slot.digits();
    switch (slot.field) {
      case GROUPED_YEAR ->
          DateTimeText.pad(out.append(number / 1000).append(','), number % 1000, 3);
      case MILLISECOND, FRACTION, ZONE_MINUTE -> DateTimeText.pad(out, number, slot.digits());
      case SECOND_OF_DAY -> out.append(number);
      case DAY, DAY_OF_YEAR, WEEK, WEEK_OF_MONTH -> DateTimeText.pad(out, number, width);
      case QUARTER -> out.append(value.month() == 0 ? "" : number);
      default ->
          DateTimeText.pad(
              out, number, isNegative(slot, value, number) && width > 1 ? width + 1 : width);
    }
    if (!slot.suffix.isEmpty()) {
      out.append(TemplateText.ordinalSuffix(Long.toString(number), slot.suffix));
    }
  }

  /// Whether the field leaves room for a sign. It goes by the whole, of which it may show a part.
  private static boolean isNegative(Slot slot, ClockFields value, long number) {
    return switch (slot.field) {
      case HOUR_OF_12 -> value.hour() < 0;
      case YEAR -> value.shown(value.year()) < 0;
      default -> number < 0;
    };
  }

  private static long number(Slot slot, ClockFields value) {
    long seconds = value.micros() / Timeline.MICROS_PER_SECOND;
    return switch (slot.field) {
      case ZONE_MINUTE -> Math.abs(value.calendarZone().offset()) / 60 % 60;
      case CENTURY ->
          value.date() == null
              ? value.year() / 100
              : Extraction.skipZero(Math.ceilDiv(value.year(), 100));
      case GROUPED_YEAR -> value.shown(value.year());
      case YEAR -> lastDigits(value.shown(value.year()), slot);
      case QUARTER -> (value.month() - 1) / 3 + 1;
      case MONTH -> value.month();
      case WEEK -> (value.dayOfYear() - 1) / 7 + 1;
      case WEEK_OF_MONTH -> (value.day() - 1) / 7 + 1;
      case DAY_OF_YEAR -> value.dayOfYear();
      case DAY -> value.day();
      case HOUR -> value.hour();
      case HOUR_OF_12 -> value.hour() % 12 == 0 ? 12 : value.hour() % 12;
      case MINUTE -> seconds / 60 % 60;
      case SECOND -> seconds % 60;
      case SECOND_OF_DAY -> seconds;
      case MILLISECOND, FRACTION ->
          value.micros() % Timeline.MICROS_PER_SECOND / Math.powExact(10L, 6 - slot.digits());
      default -> calendarNumber(slot, value.calendarDate());
    };
  }

  private static long calendarNumber(Slot slot, LocalDate date) {
    int weekday = date.getDayOfWeek().getValue();
    return switch (slot.field) {
      case ISO_YEAR ->
          lastDigits(DateTimeText.yearOfEra(date.get(IsoFields.WEEK_BASED_YEAR)), slot);
      case ISO_WEEK -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case ISO_DAY_OF_YEAR -> (date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR) - 1) * 7L + weekday;
      case WEEKDAY -> weekday % 7 + 1;
      case ISO_WEEKDAY -> weekday;
      default -> Timeline.of(date) + Timeline.EPOCH_JULIAN_DAY;
    };
  }

  private static long lastDigits(int year, Slot slot) {
    return slot.digits() == 4 ? year : year % Math.powExact(10, slot.digits());
  }
}

package io.pagewise.functions.datetime;

import java.util.List;

/// The patterns of the templates that `to_char`, `to_date` and `to_timestamp` take.
enum DateField {
  ERA(0, "AD", "BC"),
  DOTTED_ERA(0, "A.D.", "B.C."),
  MERIDIEM(0, "AM", "PM"),
  DOTTED_MERIDIEM(0, "A.M.", "P.M."),
  MONTH_NAME(0, "MONTH", "Month"),
  SHORT_MONTH_NAME(0, "MON", "Mon"),
  ROMAN_MONTH(0, "RM"),
  DAY_NAME(0, "DAY", "Day"),
  SHORT_DAY_NAME(0, "DY", "Dy"),
  ZONE_NAME(0, "TZ"),
  ZONE_OFFSET(0, "OF"),
  ZONE_HOUR(0, "TZH"),
  ZONE_MINUTE(2, "TZM"),
  FIXED(0, "FX"),
  CENTURY(2, "CC"),
  GROUPED_YEAR(5, "Y,YYY"),
  YEAR(4, "YYYY", "YYY", "YY", "Y"),
  ISO_YEAR(4, "IYYY", "IYY", "IY", "I"),
  QUARTER(1, "Q"),
  MONTH(2, "MM"),
  WEEK(2, "WW"),
  ISO_WEEK(2, "IW"),
  WEEK_OF_MONTH(1, "W"),
  DAY_OF_YEAR(3, "DDD"),
  ISO_DAY_OF_YEAR(3, "IDDD"),
  DAY(2, "DD"),
  WEEKDAY(1, "D"),
  ISO_WEEKDAY(1, "ID"),
  JULIAN_DAY(1, "J"),
  HOUR(2, "HH24"),
  HOUR_OF_12(2, "HH12", "HH"),
  MINUTE(2, "MI"),
  SECOND(2, "SS"),
  SECOND_OF_DAY(5, "SSSSS", "SSSS"),
  MILLISECOND(3, "MS"),
  FRACTION(6, "US", "FF1", "FF2", "FF3", "FF4", "FF5", "FF6");

  private final int digits;
  private final String spellings;

  DateField(int digits, String... spellings) {
    this.digits = digits;
    this.spellings = String.join(" ", spellings);
  }

  /// Each may also be written in lower case.
  List<String> spellings() {
    return List.of(spellings.split(" ", -1));
  }

  /// The usual number of digits under one spelling, or 0 for a field that is no number.
  int digits(String spelling) {
    if (this == YEAR || this == ISO_YEAR || this == SECOND_OF_DAY) {
      return spelling.length();
    }
    return this == FRACTION && spelling.length() == 3 ? spelling.charAt(2) - '0' : digits;
  }

  boolean variesWithinADay() {
    return switch (this) {
      case MERIDIEM, DOTTED_MERIDIEM, ZONE_NAME, ZONE_OFFSET, ZONE_HOUR, ZONE_MINUTE -> true;
      default -> compareTo(HOUR) >= 0;
    };
  }
}

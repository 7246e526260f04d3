package io.pagewise.functions.datetime;

import io.pagewise.engine.bytes.StoredResult;
import io.pagewise.engine.vector.Decimals;

/// The year of an unboxed date, for generated code.
public final class Years {
  private static final long DAYS_FROM_MARCH_OF_YEAR_0 = 730_425;
  private static final long FIRST_DAY_OF_YEAR_1 = -730_119;

  private Years() {}

  /// `extract(year FROM date)`. It declines dates BC and infinite ones.
  public static long year(long date) {
    if (date < FIRST_DAY_OF_YEAR_1 || date == Integer.MAX_VALUE) {
      return StoredResult.DECLINED;
    }
    // Counted in quarter days from March, centuries and years have whole lengths.
    long quarters = 4 * (date + DAYS_FROM_MARCH_OF_YEAR_0) + 3;
    long inCentury = quarters % 146_097 | 3;
    long year = quarters / 146_097 * 100 + inCentury / 1461;
    return Decimals.pack(inCentury % 1461 / 4 >= 306 ? year + 1 : year, 0);
  }
}

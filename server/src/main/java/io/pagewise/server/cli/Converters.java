package io.pagewise.server.cli;

import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.types.datetime.AbsoluteTime;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.value.Lsn;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/// Reads the values of flags.
final class Converters {
  private Converters() {}

  /// A number of bytes, with units that count by 1024 as PostgreSQL's do.
  static final class Size implements ITypeConverter<Long> {
    private static final Pattern FORM = Pattern.compile("(\\d+(?:\\.\\d+)?) *(?:([KMGT])I?)?B?");

    @Override
    public Long convert(String text) {
      Matcher size = FORM.matcher(text.strip().toUpperCase(Locale.ROOT));
      if (!size.matches()) {
        throw new TypeConversionException("'" + text + "' is not a size, such as 512MB or 4GB");
      }
      int power = size.group(2) == null ? 0 : "KMGT".indexOf(size.group(2)) + 1;
      return (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power);
    }
  }

  static final class Positive implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return integer(text, 1, 100_000, "a number");
    }
  }

  static final class Seconds implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      return Duration.ofSeconds(integer(text, 0, 86_400, "a number of seconds"));
    }
  }

  static final class Port implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return integer(text, 0, 65_535, "a port");
    }
  }

  static final class WalPosition implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      try {
        return Lsn.parse(text.strip());
      } catch (PagewiseException _) {
        throw new TypeConversionException(
            "'" + text + "' is not a WAL position, such as 16/B374D848");
      }
    }
  }

  static final class Time implements ITypeConverter<Instant> {
    @Override
    public Instant convert(String text) {
      try {
        return AbsoluteTime.parse(text);
      } catch (PagewiseException e) {
        throw new TypeConversionException(
            "'%s' is not a date and time with a zone, such as '2026-03-01 14:02+00' or '2026-03-01 15:02 Europe/Paris': %s"
                .formatted(text, e.message()));
      }
    }
  }

  static final class Point implements ITypeConverter<HistoryPoint> {
    @Override
    public HistoryPoint convert(String text) {
      try {
        return HistoryPoint.parse(text);
      } catch (PagewiseException e) {
        throw new TypeConversionException(e.message() + ". " + e.hint());
      }
    }
  }

  static final class Xid implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      if (!text.strip().matches("\\d{1,18}")) {
        throw new TypeConversionException(
            "'" + text + "' is not a transaction's id, such as 90417");
      }
      return Long.parseLong(text.strip());
    }
  }

  private static int integer(String text, int least, int greatest, String what) {
    int value = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
    if (value < least || value > greatest) {
      throw new TypeConversionException(
          "'%s' is not %s from %d to %d".formatted(text, what, least, greatest));
    }
    return value;
  }
}

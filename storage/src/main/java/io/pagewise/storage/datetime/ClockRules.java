package io.pagewise.storage.datetime;

import java.util.Optional;
import java.util.stream.Stream;

/// The history and future of a zone's clocks.
interface ClockRules {
  ZonePeriod at(long unixSeconds);

  /// Whether the offset never changes.
  boolean isFixed();

  /// The zone's periods: those until a moment from the latest back, and then those after it.
  Stream<ZonePeriod> history(long unixSeconds);

  /// What an abbreviation meant at a moment: its latest use until then, or else its first.
  default Optional<ZonePeriod> meaning(String abbreviation, long unixSeconds) {
    return history(unixSeconds)
        .filter(period -> period.abbreviation().equalsIgnoreCase(abbreviation))
        .findFirst();
  }
}

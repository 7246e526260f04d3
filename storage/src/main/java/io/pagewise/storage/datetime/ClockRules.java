package io.pagewise.storage.datetime;

import java.util.Optional;

/// The history and future of a zone's clocks.
interface ClockRules {
  ZonePeriod at(long unixSeconds);

  /// Whether the offset never changes.
  boolean isFixed();

  /// What an abbreviation meant at a moment: its latest use until then, or else its first.
  Optional<ZonePeriod> meaning(String abbreviation, long unixSeconds);
}

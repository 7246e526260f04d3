package io.pagewise.functions.search;

import java.util.BitSet;

/// The places at which the matches of a query end.
///
/// @param inverse whether it matches at all other places instead
/// @param width how far before its end a match starts
record Hits(BitSet places, boolean inverse, int width) {
  static final Hits NONE = new Hits(new BitSet(), false, 0);

  static Hits at(BitSet places) {
    return new Hits(places, false, 0);
  }

  boolean any() {
    return inverse || !places.isEmpty();
  }

  Hits not() {
    return new Hits(places, !inverse, width);
  }

  /// The same matches, taken to go on for `more` places.
  Hits extended(int more) {
    var moved = new BitSet();
    places.stream().map(place -> place + more).filter(place -> place > 0).forEach(moved::set);
    return new Hits(moved, inverse, width + more);
  }

  /// Where both end. The width is this one's.
  Hits and(Hits other) {
    var both = (BitSet) (inverse ? other : this).places.clone();
    BitSet second = (inverse ? this : other).places;
    if (inverse && other.inverse) {
      both.or(second);
    } else if (inverse || other.inverse) {
      both.andNot(second);
    } else {
      both.and(second);
    }
    return new Hits(both, inverse && other.inverse, width);
  }

  Hits or(Hits other) {
    return not().and(other.not()).not();
  }
}

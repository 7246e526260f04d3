package io.pagewise.engine.change;

import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.datetime.Timeline;

/// Reads the SQL values that name points.
public final class Points {
  private Points() {}

  /// Whether a type's values name a point as they are. Others are taken as text.
  public static boolean isPointType(int type) {
    return type == Oids.TIMESTAMPTZ || type == Oids.PG_LSN;
  }

  public static HistoryPoint of(Object value, int type) {
    if (type == Oids.TIMESTAMPTZ) {
      return new HistoryPoint.Time(Timeline.toInstant((Long) value));
    }
    return type == Oids.PG_LSN
        ? new HistoryPoint.Position((Long) value)
        : HistoryPoint.parse((String) value);
  }
}

package io.pagewise.optimizer.cost;

/// The cost model. The unit is a nanosecond of one core, with the files in the page cache.
public final class Costs {
  public static final double PAGE = 450;

  public static final double TUPLE = 4;

  /// Added to the cost of what a setting has turned off.
  public static final double DISABLED = 1e13;

  /// One unit of `Terms.cost`.
  public static final double OPERATOR = 1.5;

  /// Decoding or copying one value.
  public static final double VALUE = 3;

  /// One row of a `GroupSort`.
  public static final double GROUP_SORT = 60;

  /// Opening an index scan anew for one outer row.
  public static final double RESCAN = 10_000;

  /// Testing a row against the keys of a join's build side.
  private static final double KEY_FILTER = 1;

  /// Above this many rows a hash table no longer fits the processor's cache.
  private static final double CACHED_ROWS = 50_000;

  private Costs() {}

  /// A hash join's own work.
  ///
  /// @param passingRows the probe rows that are not dropped early for lack of a build key
  public static double hashJoin(
      double probeRows, double passingRows, double buildRows, double outputRows) {
    boolean cached = buildRows <= CACHED_ROWS;
    return buildRows * (cached ? 15 : 30)
        + probeRows * KEY_FILTER
        + passingRows * (cached ? 8 : 20)
        + outputRows * 3 * VALUE;
  }

  public static double nestedLoop(double probeRows, double buildRows, double outputRows) {
    return buildRows * 30 + probeRows * buildRows * 10 + outputRows * 3 * VALUE;
  }

  public static double aggregate(double inputRows, double groups) {
    return inputRows * (groups <= CACHED_ROWS ? 10 : 25) + groups * 40;
  }

  /// Sorting, of which only the first `keptRows` are wanted.
  public static double sort(double rows, double keptRows) {
    double kept = Math.min(rows, keptRows);
    return rows * 10 + kept * 12 * Math.log(kept + 2);
  }
}

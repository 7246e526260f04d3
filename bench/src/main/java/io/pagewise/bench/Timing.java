package io.pagewise.bench;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.IntStream;

/// Times work. Rivals take turns, so that a slow spell of the machine hits them alike.
final class Timing {
  private static final int FEWEST_ROUNDS = 5;
  private static final int LONG_WARM_UP_ROUNDS = 4;
  private static final int MOST_ROUNDS = 2001;
  private static final double MILLIS_TO_MEASURE = 2500;
  private static final double MILLIS_TO_WARM = 1000;

  /// Work that may fail as a benchmark's steps do.
  interface Work {
    void run() throws IOException, SQLException;
  }

  private Timing() {}

  static double millis(Work work) throws IOException, SQLException {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  static void warmUp(Work work) throws IOException, SQLException {
    for (double spent = 0; spent < MILLIS_TO_WARM; ) {
      spent += millis(work);
    }
  }

  /// Gives the JIT time to finish: on two cores, it slows down what runs beside it.
  static void warmUpLong(Work... works) throws IOException, SQLException {
    for (int round = 0; round < LONG_WARM_UP_ROUNDS; round++) {
      for (Work work : works) {
        warmUp(work);
      }
    }
  }

  /// The median time of each, after warming each up.
  static double[] medians(Work... rivals) throws IOException, SQLException {
    return medians(FEWEST_ROUNDS, rivals);
  }

  static double[] medians(int fewestRounds, Work... rivals) throws IOException, SQLException {
    for (Work work : rivals) {
      warmUp(work);
    }
    double[][] times = new double[rivals.length][MOST_ROUNDS];
    int rounds = 0;
    for (double spent = 0;
        rounds < fewestRounds || spent < MILLIS_TO_MEASURE && rounds < MOST_ROUNDS;
        rounds++) {
      for (int i = 0; i < rivals.length; i++) {
        times[i][rounds] = millis(rivals[i]);
        spent += times[i][rounds];
      }
    }
    int measured = rounds;
    return Arrays.stream(times).mapToDouble(own -> median(Arrays.copyOf(own, measured))).toArray();
  }

  static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }

  static double geometricMean(double[] values) {
    return Math.exp(Arrays.stream(values).map(Math::log).average().orElseThrow());
  }

  /// That of each rival, over the times of several cases.
  static double[] geometricMeans(Collection<double[]> cases) {
    return IntStream.range(0, cases.iterator().next().length)
        .mapToDouble(
            rival -> geometricMean(cases.stream().mapToDouble(times -> times[rival]).toArray()))
        .toArray();
  }
}

package io.pagewise.bench;

import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/// A fixed amount of work that needs no memory and no coordination, but keeps a core's units busy.
/// It shows whether two threads get two whole cores.
final class Arithmetic {
  private static final long STEPS = 100_000_000;

  /// Keeps the JIT from dropping the work.
  @SuppressWarnings("UnusedVariable")
  private static volatile long result;

  private Arithmetic() {}

  static void on(int threads) {
    var others =
        Stream.generate(() -> CompletableFuture.supplyAsync(() -> compute(STEPS / threads)))
            .limit(threads - 1L)
            .toList();
    result = compute(STEPS / threads) + others.stream().mapToLong(CompletableFuture::join).sum();
  }

  private static long compute(long steps) {
    long first = 1;
    long second = 2;
    long third = 3;
    for (long i = 0; i < steps; i++) {
      first += (first >>> 3) ^ i;
      second += (second >>> 5) ^ i;
      third += (third >>> 7) ^ i;
    }
    return first + second + third;
  }
}

package io.pagewise.server.wire;

import io.pagewise.engine.bytes.ByteSink;
import io.pagewise.engine.vector.Batch;
import io.pagewise.server.format.RowEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// Encodes rows as messages of one type, on several threads once a result has proved to be long.
final class RowMessages {
  /// What a thread encodes before its bytes are sent. One row may go beyond it.
  private static final int PART_BYTES = 1 << 17;

  private static final int FEWEST_ROWS_EACH = 128;
  private static final int MOST_THREADS = 4;

  private final class Part {
    final RowEncoder encoder = encoders.get();
    final ByteSink out = new ByteSink();
    int next;
    int end;

    /// If a row fails, it stays the next, and the rows before it are whole.
    void fill(Batch batch) {
      out.clear();
      for (; next < end && out.size() < PART_BYTES; next++) {
        int start = out.size();
        try {
          encoder.write(batch, next, out.int8(type).int32(0));
        } catch (RuntimeException | Error e) {
          out.truncate(start);
          throw e;
        }
        out.setInt32(start + 1, out.size() - start - 1);
      }
    }
  }

  private final char type;
  private final Supplier<RowEncoder> encoders;
  private final ExecutorService helpers;
  private final int threads;
  private final List<Part> parts = new ArrayList<>();
  private long rowsSent;
  private long bytesSent;

  /// @param encoders makes one for each thread
  RowMessages(char type, Supplier<RowEncoder> encoders, ExecutorService helpers, int threads) {
    this.type = type;
    this.encoders = encoders;
    this.helpers = helpers;
    this.threads = Math.min(threads, MOST_THREADS);
    parts.add(new Part());
  }

  /// @param send takes whole messages, in order, on the calling thread
  void write(Batch batch, int from, int to, Consumer<ByteSink> send) {
    for (int next = from; next < to; ) {
      int count =
          bytesSent < PART_BYTES ? 1 : Math.clamp((to - next) / FEWEST_ROWS_EACH, 1, threads);
      int each = Math.ceilDiv(to - next, count);
      if (count > 1) {
        each = Math.clamp(rowsSent * PART_BYTES / bytesSent * 3 / 4, 1, each);
      }
      next = round(batch, next, Math.min(to, next + each * count), each, send);
    }
  }

  private int round(Batch batch, int from, int to, int each, Consumer<ByteSink> send) {
    int count = Math.ceilDiv(to - from, each);
    var ahead = new ArrayList<CompletableFuture<?>>();
    for (int i = 0; i < count; i++) {
      if (i == parts.size()) {
        parts.add(new Part());
      }
      Part part = parts.get(i);
      part.next = from + i * each;
      part.end = Math.min(to, part.next + each);
      // A row that fails on a helper is tried again below, which raises its error in its place.
      ahead.add(
          i == 0
              ? CompletableFuture.completedFuture(0)
              : CompletableFuture.runAsync(() -> part.fill(batch), helpers)
                  .exceptionally(_ -> null));
    }
    try {
      for (int i = 0; i < count; i++) {
        var _ = ahead.get(i).join();
        finish(parts.get(i), batch, send);
      }
    } finally {
      // The batch is only lent.
      ahead.forEach(CompletableFuture::join);
    }
    rowsSent += to - from;
    return to;
  }

  private void finish(Part part, Batch batch, Consumer<ByteSink> send) {
    send(part, send);
    while (part.next < part.end) {
      try {
        part.fill(batch);
      } finally {
        send(part, send);
      }
    }
  }

  private void send(Part part, Consumer<ByteSink> send) {
    bytesSent += part.out.size();
    send.accept(part.out);
    part.out.clear();
  }
}

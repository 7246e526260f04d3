package io.pagewise.executor.cache;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// Decoded columns of chunks of tables, within a limit on memory. The files never change, so
/// nothing here goes stale.
///
/// A column is kept from its second scan on. When the cache is full, it displaces only what has not
/// been used since its own previous scan. So a table larger than the cache pushes out neither the
/// columns in use nor its own first chunks.
public final class ColumnCache implements AutoCloseable {
  private final BufferAllocator allocator;
  private final long maxBytes;
  private final LinkedHashMap<Key, Entry> entries = new LinkedHashMap<>(256, 0.75f, true);
  private final Map<Column, Long> lastScans = new HashMap<>();
  private long bytes;
  private long clock;

  /// An attribute of a heap, which is known by its identity.
  public record Column(Object heap, int attribute) {}

  private record Key(Column column, long chunk) {}

  private static final class Entry {
    final CachedColumn values;
    long lastUse;

    Entry(CachedColumn values, long lastUse) {
      this.values = values;
      this.lastUse = lastUse;
    }
  }

  /// A `maxBytes` of 0 turns it off.
  public ColumnCache(BufferAllocator allocator, long maxBytes) {
    this.allocator = allocator;
    this.maxBytes = maxBytes;
  }

  public boolean enabled() {
    return maxBytes > 0;
  }

  public BufferAllocator allocator() {
    return allocator;
  }

  public synchronized long bytes() {
    return bytes;
  }

  /// Notes a scan of some columns. Returns when the least recently scanned one was scanned before,
  /// on the cache's own clock, or 0 if one never was.
  public synchronized long beginScan(List<Column> columns) {
    long previous = ++clock;
    for (Column column : columns) {
      previous = Math.min(previous, Objects.requireNonNullElse(lastScans.put(column, clock), 0L));
    }
    return previous;
  }

  /// A column's chunk, which the caller must close, or null.
  public synchronized @Nullable CachedColumn get(Column column, long chunk) {
    Entry entry = entries.get(new Key(column, chunk));
    if (entry == null) {
      return null;
    }
    entry.lastUse = clock;
    return entry.values.retain();
  }

  /// Tries to make room for about `wanted` bytes, at the cost of chunks unused since
  /// `previousScan`.
  public synchronized boolean makeRoom(long wanted, long previousScan) {
    while (bytes + wanted > maxBytes) {
      if (entries.isEmpty() || entries.firstEntry().getValue().lastUse >= previousScan) {
        return false;
      }
      evictEldest();
    }
    return true;
  }

  /// Keeps a column's chunk if there is room. The caller still closes it.
  public synchronized void offer(
      Column column, long chunk, CachedColumn values, long previousScan) {
    var key = new Key(column, chunk);
    if (!entries.containsKey(key) && makeRoom(values.bytes(), previousScan)) {
      entries.put(key, new Entry(values.retain(), clock));
      bytes += values.bytes();
    }
  }

  /// Gives way to running queries. Returns how many bytes it let go of.
  public synchronized long release(long wanted) {
    long before = bytes;
    while (before - bytes < wanted && !entries.isEmpty()) {
      evictEldest();
    }
    return before - bytes;
  }

  private void evictEldest() {
    CachedColumn eldest = entries.pollFirstEntry().getValue().values;
    bytes -= eldest.bytes();
    eldest.close();
  }

  @Override
  public void close() {
    release(Long.MAX_VALUE);
  }
}

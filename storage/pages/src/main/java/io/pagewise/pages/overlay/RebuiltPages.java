package io.pagewise.pages.overlay;

import io.pagewise.types.memory.Pin;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;

/// The rebuilt pages of all forks and snapshots. When they fill their room, all are dropped and it
/// begins again, so that visiting ever new points takes bounded space. Safe for use by many
/// threads.
final class RebuiltPages implements AutoCloseable {
  /// The pages of one fork, which stay valid until the pin is closed.
  record Held(KeptPages pages, Pin pin) {}

  private record Generation(SpillArea area, ConcurrentMap<BlockChains, KeptPages> forks) {}

  private final Supplier<SpillArea> areas;
  private final Supplier<Long> capacity;
  private volatile Generation current;
  private boolean closed;

  /// @param capacity in bytes. It is asked for only once pages have spilled.
  RebuiltPages(Supplier<SpillArea> areas, Supplier<Long> capacity) {
    this.areas = areas;
    this.capacity = capacity;
    this.current = new Generation(areas.get(), new ConcurrentHashMap<>());
  }

  Held hold(BlockChains fork) {
    Generation generation = current;
    Pin pin = isFull(generation) ? null : generation.area.tryHold();
    return pin == null ? renewAndHold(fork) : held(generation, fork, pin);
  }

  private boolean isFull(Generation generation) {
    return generation.area.hasSpilled() && generation.area.size() > capacity.get();
  }

  private synchronized Held renewAndHold(BlockChains fork) {
    if (!closed && isFull(current)) {
      current.area.close();
      current = new Generation(areas.get(), new ConcurrentHashMap<>());
    }
    return held(current, fork, current.area.hold());
  }

  private static Held held(Generation generation, BlockChains fork, Pin pin) {
    return new Held(
        generation.forks.computeIfAbsent(fork, _ -> new KeptPages(generation.area)), pin);
  }

  @Override
  public synchronized void close() {
    closed = true;
    current.area.close();
  }
}

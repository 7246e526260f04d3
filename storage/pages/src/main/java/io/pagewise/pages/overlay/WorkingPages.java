package io.pagewise.pages.overlay;

import java.util.function.Supplier;
import java.util.Map;
import java.util.ArrayDeque;
import java.util.Deque;
import io.pagewise.pages.page.Page;
import org.jspecify.annotations.Nullable;
import io.pagewise.types.memory.Mem;
import java.util.HashMap;
import io.pagewise.types.cache.BoundedCache;
import static java.util.Objects.requireNonNull;

/// The pages that one reader of changes keeps up to date. Some are in the heap. Of the others,
/// those that were wanted again wait in a temporary file, and the rest are dropped.
final class WorkingPages implements AutoCloseable {
  private static final long MOST_IN_HEAP = BoundedCache.heapShare(16, 128L << 20) / Page.SIZE;

  /// Past this many, which can take a gigabyte of the file, it begins again.
  private static final int MOST_KNOWN = 1 << 17;

  private static final class Slot {
    byte @Nullable [] bytes;
    long parkedAt;
    boolean wantedAgain;
  }

  private final Supplier<SpillArea> areas;
  private final Map<Long, Slot> slots = new HashMap<>();
  private final Deque<Slot> inHeap = new ArrayDeque<>();
  private SpillArea parking;
  private byte @Nullable [] spare;

  WorkingPages(Supplier<SpillArea> areas) {
    this.areas = areas;
    this.parking = areas.get();
  }

  /// A page to read or change, until the next call.
  byte @Nullable [] find(long key) {
    Slot slot = slots.get(key);
    if (slot == null) { return null; }
    if (slot.bytes == null && slot.parkedAt != 0) {
      byte[] page = spare == null ? new byte[Page.SIZE] : spare;
      spare = null;
      Mem.copy(slot.parkedAt, page, 0, Page.SIZE);
      admit(slot, page);
    }
    return slot.bytes;
  }

  /// Takes over a page that [#find] did not have.
  void add(long key, byte[] page) {
    if (slots.size() == MOST_KNOWN) {
      slots.clear();
      inHeap.clear();
      parking.close();
      parking = areas.get();
    }
    Slot known = slots.get(key);
    Slot slot = known == null ? new Slot() : known;
    slot.wantedAgain = known != null;
    slots.put(key, slot);
    admit(slot, page);
  }

  private void admit(Slot slot, byte[] page) {
    if (inHeap.size() >= MOST_IN_HEAP) { evict(inHeap.removeFirst()); }
    slot.bytes = page;
    inHeap.addLast(slot);
  }

  private void evict(Slot slot) {
    if (slot.wantedAgain) {
      slot.parkedAt = slot.parkedAt == 0 ? parking.allocate(Page.SIZE) : slot.parkedAt;
      Mem.copy(requireNonNull(slot.bytes), 0, slot.parkedAt, Page.SIZE);
    }
    spare = slot.bytes;
    slot.bytes = null;
  }

  @Override
  public void close() { parking.close(); }
}

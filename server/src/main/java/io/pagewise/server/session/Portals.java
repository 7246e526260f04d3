package io.pagewise.server.session;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/// A session's open portals and cursors, which share one set of names.
public final class Portals {
  /// Each portal that has begun to run holds a thread and a pipeline's buffers.
  private static final int MAX_OPEN = 128;

  private record Entry(Portal portal, long serial) {}

  private final Map<String, Entry> byName = new ConcurrentHashMap<>();
  private long opened;

  public Portal get(String name, String kind) {
    Entry entry = byName.get(name);
    if (entry == null) {
      throw new PagewiseException(
          SqlState.INVALID_CURSOR_NAME, kind + " \"" + name + "\" does not exist");
    }
    return entry.portal();
  }

  public void close(String name) {
    Entry entry = byName.remove(name);
    if (entry != null) {
      entry.portal().close();
    }
  }

  boolean isEmpty() {
    return byName.isEmpty();
  }

  Optional<Portal> find(String name) {
    return Optional.ofNullable(byName.get(name)).map(Entry::portal);
  }

  void add(String name, Portal portal) {
    if (name.isEmpty()) {
      close(name);
    } else if (byName.containsKey(name)) {
      throw new PagewiseException(
          SqlState.DUPLICATE_CURSOR, "cursor \"" + name + "\" already exists");
    } else if (byName.size() >= MAX_OPEN
        && byName.values().stream().filter(Portals::unfinished).count() >= MAX_OPEN) {
      throw new PagewiseException(
              SqlState.INSUFFICIENT_RESOURCES,
              "a connection can have at most " + MAX_OPEN + " unfinished cursors")
          .withHint("Close some cursors.");
    }
    byName.put(name, new Entry(portal, opened++));
  }

  private static boolean unfinished(Entry entry) {
    Rows rows = entry.portal().rows();
    return rows == null || !rows.finished();
  }

  /// How many have ever been opened: a mark for [#closeSince].
  long opened() {
    return opened;
  }

  void closeSince(long mark) {
    closeIf(entry -> entry.serial() >= mark);
  }

  void closeAllButHeld() {
    closeIf(entry -> !entry.portal().held());
  }

  void forEach(BiConsumer<String, Portal> action) {
    byName.forEach((name, entry) -> action.accept(name, entry.portal()));
  }

  private void closeIf(Predicate<Entry> test) {
    byName.forEach(
        (name, entry) -> {
          if (test.test(entry)) {
            close(name);
          }
        });
  }
}

package io.pagewise.pages.overlay;

import static java.util.Objects.requireNonNull;

import io.pagewise.pages.page.Fork;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.pages.stored.SegmentedFork;
import io.pagewise.pages.stored.StoredPages;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// One database's files in one tablespace, until the folder is dropped or copied over. One thread
/// adds to it while any may look at earlier positions.
final class FolderHistory {
  private final SpillArea area;
  private final long since;
  private final @Nullable RelationFile origin;
  private final Map<Fork, Map<Integer, ForkHistory>> forks = new EnumMap<>(Fork.class);
  private final Versioned<Optional<Map<Integer, Integer>>> relationMap =
      new Versioned<>(Optional.empty());

  FolderHistory(SpillArea area, long since, @Nullable RelationFile origin) {
    this.area = area;
    this.since = since;
    this.origin = origin;
    for (Fork fork : Fork.values()) {
      forks.put(fork, new ConcurrentHashMap<>());
    }
  }

  /// The position of the record that made the folder, or 0 for a stored one.
  long since() {
    return since;
  }

  /// The stored folder that the history starts from, with file number 0, unless it starts empty.
  @Nullable RelationFile origin() {
    return origin;
  }

  /// The last relation map that was logged up to a position.
  Optional<Map<Integer, Integer>> relationMap(long position) {
    return relationMap.at(position);
  }

  void setRelationMap(long position, Map<Integer, Integer> map) {
    relationMap.set(position, Optional.of(map));
  }

  /// The numbers of the files that WAL touches, at any position.
  Set<Integer> numbers(Fork fork) {
    return histories(fork).keySet();
  }

  ForkState state(int number, Fork fork, long position) {
    ForkHistory history = histories(fork).get(number);
    return (history != null ? history : new ForkHistory(area)).at(position);
  }

  /// The history of a fork that WAL has touched.
  ForkHistory touched(int number, Fork fork) {
    return requireNonNull(histories(fork).get(number));
  }

  /// The files that a fork starts from.
  Optional<SegmentedFork> storedFork(StoredPages stored, int number, Fork fork) {
    return origin == null
        ? Optional.empty()
        : stored.segments(new RelationFile(origin.tablespace(), origin.database(), number), fork);
  }

  /// A fork's history, to add to.
  ForkHistory history(int number, Fork fork) {
    ForkHistory history = histories(fork).get(number);
    if (history == null) {
      history = new ForkHistory(area);
      histories(fork).put(number, history);
    }
    return history;
  }

  /// A folder that starts at a position as this one now stands.
  FolderHistory copy(long position, @Nullable RelationFile newOrigin) {
    var copy = new FolderHistory(area, position, newOrigin);
    copy.relationMap.set(position, relationMap.latest());
    for (Fork fork : Fork.values()) {
      histories(fork)
          .forEach((number, history) -> copy.histories(fork).put(number, history.copy(position)));
    }
    return copy;
  }

  private Map<Integer, ForkHistory> histories(Fork fork) {
    return requireNonNull(forks.get(fork));
  }
}

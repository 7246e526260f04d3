package io.pagewise.engine.function;

import org.jspecify.annotations.Nullable;

/// The state of one aggregate over one group, for one thread. The caller applies DISTINCT, ORDER BY
/// and FILTER.
public interface Accumulator {
  /// Takes a row's arguments, NULLs included. The caller may reuse the array. An ordered-set
  /// aggregate gets its rows in the order of WITHIN GROUP.
  void add(@Nullable Object[] arguments);

  /// The result so far. More rows may follow.
  @Nullable Object result();

  long estimatedBytes();

  /// Gives an ordered-set aggregate its direct arguments, at any time before [#result].
  default void direct(@Nullable Object[] arguments) {}

  /// The partial state, if the aggregate is [Trait#MERGEABLE].
  default byte[] state() {
    throw new IllegalStateException("this aggregate has no partial state");
  }

  /// Takes in all that another accumulator of the same call has taken, and leaves that as it is.
  default void absorb(Accumulator other) {
    merge(other.state());
  }

  /// Takes in the [#state] of another accumulator of the same call.
  default void merge(byte[] state) {
    throw new IllegalStateException("this aggregate has no partial state");
  }
}

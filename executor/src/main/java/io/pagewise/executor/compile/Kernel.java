package io.pagewise.executor.compile;

import io.pagewise.executor.vector.ValueArena;
import org.jspecify.annotations.Nullable;

/// The base of a class written through [Code]. An instance serves one worker.
public abstract class Kernel implements AutoCloseable {
  /// How many rows are interpreted before code is generated. Tests set 0 to cover generated code.
  public static final long INTERPRETED_ROWS = Long.getLong("pagewise.interpretedRows", 4096);

  protected long[] longs = {};
  protected @Nullable Object[] objects = {};

  /// Room for values made while a batch is worked on.
  @SuppressWarnings("NullAway.Init")
  protected ValueArena arena;

  @SuppressWarnings("NullAway.Init")
  private ValueArena constants;

  final void bind(
      long[] longs, @Nullable Object[] objects, ValueArena constants, ValueArena arena) {
    this.longs = longs;
    this.objects = objects;
    this.constants = constants;
    this.arena = arena;
  }

  /// Frees the values made so far. Output vectors may point at them until then.
  public final void resetArena() {
    arena.reset();
  }

  @Override
  public final void close() {
    constants.close();
    arena.close();
  }
}

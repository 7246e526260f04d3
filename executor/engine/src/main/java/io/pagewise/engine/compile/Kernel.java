package io.pagewise.engine.compile;

import io.pagewise.engine.bytes.StoredResult;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.ValueArena;
import org.jspecify.annotations.Nullable;

/// The base of a class written through [Code]. An instance serves one worker.
public abstract class Kernel implements AutoCloseable {
  private static final long INTERPRETED_ROWS = 1024;

  protected long[] longs = {};
  protected @Nullable Object[] objects = {};

  /// Room for values made while a batch is worked on.
  @SuppressWarnings("NullAway.Init")
  protected ValueArena arena;

  @SuppressWarnings("NullAway.Init")
  protected StoredResult result;

  @SuppressWarnings("NullAway.Init")
  private ValueArena constants;

  @SuppressWarnings("NullAway.Init")
  private QueryContext context;

  /// Whether `rows` rows repay generating code. The setting `pagewise.generate_code` can make that
  /// `always` or `never` so.
  public static boolean isWorthwhile(long rows, QueryContext context) {
    return switch (context.session().setting("pagewise.generate_code").orElse("")) {
      case "always" -> true;
      case "never" -> false;
      default -> rows > INTERPRETED_ROWS;
    };
  }

  final void bind(
      long[] longs, @Nullable Object[] objects, ValueArena constants, QueryContext context) {
    this.longs = longs;
    this.objects = objects;
    this.constants = constants;
    this.context = context;
    this.arena = new ValueArena(context.allocator());
    this.result = new StoredResult(arena);
  }

  protected final void throwIfCancelled() {
    context.throwIfCancelled();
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

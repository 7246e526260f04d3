package io.pagewise.engine.bytes;

import io.pagewise.engine.vector.ValueArena;
import io.pagewise.engine.vector.Vector;
import io.pagewise.engine.vector.Views;
import io.pagewise.types.memory.Mem;

/// Where a function on stored values leaves a result of bytes. For one worker.
///
/// Such a function returns one word: [#NULL], [#DECLINED], or else 0 or 1 for a boolean, an
/// integer, a word of `Decimals`, the bits of a double, or the length of the bytes that it left
/// here.
public final class StoredResult {
  public static final long NULL = Long.MIN_VALUE | 0xFE;

  /// The function leaves these arguments to its boxed form, as it does all that raise errors.
  public static final long DECLINED = Long.MIN_VALUE | 0xFD;

  private final ValueArena arena;
  private final ByteSink scratch = new ByteSink(0);
  private long address;

  public StoredResult(ValueArena arena) {
    this.arena = arena;
  }

  public static long of(boolean truth) {
    return truth ? 1 : 0;
  }

  public ValueArena arena() {
    return arena;
  }

  public long address() {
    return address;
  }

  /// The result is bytes that outlive it.
  public long share(long bytes, int length) {
    address = bytes;
    return length;
  }

  /// The result is new bytes, for the caller to fill. Returns their address.
  long allocate(int length) {
    address = arena.allocate(length);
    return address;
  }

  public long copy(byte[] bytes) {
    return share(arena.copy(bytes), bytes.length);
  }

  /// An empty sink for a result of unknown length, which [#finish] ends.
  public ByteSink begin() {
    scratch.clear();
    return scratch;
  }

  public long finish() {
    Mem.copy(scratch.array(), 0, allocate(scratch.size()), scratch.size());
    return scratch.size();
  }

  /// Writes a result of bytes, or [#NULL], to a vector whose arena this has.
  public void writeTo(Vector out, int row, long result) {
    if (result == NULL) {
      out.setNull(row);
    } else {
      Views.set(out.view(row), address, (int) result);
    }
  }
}

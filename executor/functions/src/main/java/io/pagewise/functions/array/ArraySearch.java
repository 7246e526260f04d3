package io.pagewise.functions.array;

import io.pagewise.engine.bytes.StoredArray;
import io.pagewise.engine.bytes.StoredResult;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.types.codec.Likeness;
import java.util.List;

/// Compares the elements of two stored arrays, which are equal exactly when their bytes are. For
/// one worker. Results are as [StoredResult] describes.
public final class ArraySearch {
  /// More comparisons are left to the boxed functions, which can be cancelled.
  private static final long MOST_PAIRS = 1 << 20;

  private final StoredArray wanted;
  private final StoredArray searched;

  private ArraySearch(StoredArray wanted, StoredArray searched) {
    this.wanted = wanted;
    this.searched = searched;
  }

  /// Writes a test whether the argument at `whole` holds all elements of the other, or else any.
  static void write(CallWriter call, int whole, boolean all) {
    CallContext context = call.context();
    StoredArray wanted = StoredArray.of(context.argumentType(1 - whole), context.types());
    StoredArray searched = StoredArray.of(context.argumentType(whole), context.types());
    if (wanted != null
        && searched != null
        && wanted.elementType().codec().equality(context.collation()) == Likeness.PLAIN) {
      List<String> arrays = List.of(call.take(0), call.take(1));
      call.attempt(
          "%s.test(%s, %s, %s)"
              .formatted(
                  call.pass(ArraySearch.class, new ArraySearch(wanted, searched)),
                  arrays.get(whole),
                  arrays.get(1 - whole),
                  all));
    }
  }

  public long test(long whole, int wholeLength, long part, int partLength, boolean all) {
    int count = wanted.open(part, partLength);
    if (count < 0 || (long) count * wholeLength > MOST_PAIRS) {
      return StoredResult.DECLINED;
    }
    for (int i = 0; i < count; i++) {
      long found =
          wanted.next() ? searched.holds(wanted.address(), wanted.length(), whole, wholeLength) : 0;
      if (found == StoredResult.DECLINED) {
        return found;
      }
      if ((found == 1) != all) {
        return StoredResult.of(!all);
      }
    }
    return StoredResult.of(all);
  }

  public static long cardinality(StoredArray cursor, long array, int length) {
    int size = cursor.open(array, length);
    return size < 0 ? StoredResult.DECLINED : size;
  }

  public static long length(StoredArray cursor, long array, int length, long dimension) {
    if (cursor.open(array, length) < 0) {
      return StoredResult.DECLINED;
    }
    return dimension < 1 || dimension > cursor.rank()
        ? StoredResult.NULL
        : cursor.dimension((int) dimension - 1);
  }
}

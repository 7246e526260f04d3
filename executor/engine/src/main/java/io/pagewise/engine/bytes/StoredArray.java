package io.pagewise.engine.bytes;

import io.pagewise.engine.vector.NativeBytes;
import io.pagewise.engine.vector.Vector;
import io.pagewise.engine.vector.Views;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import io.pagewise.types.memory.Mem;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.DatumReader;
import org.jspecify.annotations.Nullable;

/// A cursor over the elements of stored arrays of one type. For one worker.
///
///     0 dimension count    4 data offset, or 0 without NULLs    8 element type
///     12 sizes, lower bounds, a bit for each element that is present, padding, elements
///
/// Alignment counts from the varlena header that the value once had.
public final class StoredArray implements StoredSet {
  static final int HEADER = 12;
  private static final int VARLENA_HEADER = 4;

  private final PgType type;
  private final int typeLength;
  private final int alignment;
  private final FixedRead fixed;

  private long array;
  private long end;
  private int rank;
  private int size;
  private long bitmap;
  private long position;
  private int index;

  /// The element at hand.
  private long address;

  private int length;

  private StoredArray(PgType type) {
    this.type = type;
    this.typeLength = type.length();
    this.alignment = type.alignment();
    this.fixed = FixedRead.of(type);
  }

  /// Null unless the type is an array whose elements are held as they are stored.
  public static @Nullable StoredArray of(TypeRef arrayType, Types types) {
    return of(types.get(arrayType.oid()));
  }

  static @Nullable StoredArray of(PgType arrayType) {
    PgType base = arrayType.base();
    PgType element = base.isArray() && base.elementType() != 0 ? base.element() : null;
    return element != null && isPlain(element) ? new StoredArray(element) : null;
  }

  /// Names are padded in an array, and C strings have no length.
  static boolean isPlain(PgType element) {
    return element.decodable() && element.length() >= -1 && element.base().oid() != Oids.NAME;
  }

  public PgType elementType() {
    return type;
  }

  /// Returns the number of elements, or -1 if the header is damaged.
  @Override
  public int open(long value, int valueLength) {
    rank = valueLength < HEADER ? -1 : Mem.i32(value);
    if (rank < 0 || rank > ArrayValue.MAX_DIMENSIONS || HEADER + 8 * rank > valueLength) {
      return -1;
    }
    array = value;
    end = value + valueLength;
    long count = rank == 0 ? 0 : 1;
    for (int i = 0; i < rank; i++) {
      count *= dimension(i);
      if (count < 0 || count > Math.min(8L * valueLength, ArrayValue.MAX_ELEMENTS)) {
        return -1;
      }
    }
    position = value + HEADER + 8L * rank;
    bitmap = Mem.i32(value + 4) == 0 ? 0 : position;
    position += bitmap == 0 ? 0 : (count + 7) / 8;
    if (position > end) {
      return -1;
    }
    align(8);
    index = 0;
    size = (int) count;
    return size;
  }

  public int rank() {
    return size == 0 ? 0 : rank;
  }

  /// @param number from 0
  public int dimension(int number) {
    return Mem.i32(array + HEADER + 4L * number);
  }

  public int lowerBound(int number) {
    return dimension(rank + number);
  }

  private void align(int unit) {
    position += (array - VARLENA_HEADER - position) & (unit - 1);
  }

  /// Moves to the next element, and returns whether it is not NULL.
  public boolean next() {
    if (Vector.isNull(bitmap, index++)) {
      return false;
    }
    align(alignment);
    address = position;
    length = typeLength;
    if (typeLength < 0) {
      int header = position + VARLENA_HEADER > end ? 0 : Mem.i32(position);
      address += VARLENA_HEADER;
      length = (header & 3) == 0 ? (header >>> 2) - VARLENA_HEADER : -1;
    }
    position = address + length;
    if (length < 0 || position > end) {
      throw DatumReader.damaged("array", "an element has an impossible length");
    }
    return true;
  }

  public long address() {
    return address;
  }

  public int length() {
    return length;
  }

  /// The element at hand as the slot of a LONG or a DOUBLE holds it.
  public long word() {
    return fixed.slot(address);
  }

  @Override
  public void writeNext(Vector out, int row) {
    if (!next()) {
      out.setNull(row);
      return;
    }
    switch (type.kind()) {
      case LONG, DOUBLE -> out.setLong(row, word());
      case DECIMAL -> out.setLong(row, StoredNumerics.read(address, length, out.arena()));
      case BYTES -> Views.set(out.view(row), address, length);
    }
  }

  /// The element at a subscript of a one-dimensional array, as [StoredResult] describes.
  public long subscript(long value, int valueLength, long subscript, StoredResult result) {
    if (open(value, valueLength) < 0) {
      return StoredResult.DECLINED;
    }
    long offset = rank() == 1 ? subscript - lowerBound(0) : -1;
    if (offset < 0 || offset >= size) {
      return StoredResult.NULL;
    }
    for (int i = 0; i < offset; i++) {
      next();
    }
    if (!next()) {
      return StoredResult.NULL;
    }
    return switch (type.kind()) {
      case LONG, DOUBLE -> word() == StoredResult.NULL ? StoredResult.DECLINED : word();
      case DECIMAL -> StoredNumerics.read(address, length, result.arena());
      case BYTES -> result.share(address, length);
    };
  }

  /// `wanted = ANY (array)`, for elements that are equal exactly when their bytes are.
  public long holds(long wanted, int wantedLength, long value, int valueLength) {
    if (open(value, valueLength) < 0) {
      return StoredResult.DECLINED;
    }
    long otherwise = 0;
    while (index < size) {
      if (!next()) {
        otherwise = StoredResult.NULL;
      } else if (length == wantedLength && NativeBytes.equal(address, wanted, length)) {
        return 1;
      }
    }
    return otherwise;
  }

  /// The same for integers.
  public long holds(long wanted, long value, int valueLength) {
    if (open(value, valueLength) < 0) {
      return StoredResult.DECLINED;
    }
    long otherwise = 0;
    while (index < size) {
      if (!next()) {
        otherwise = StoredResult.NULL;
      } else if (word() == wanted) {
        return 1;
      }
    }
    return otherwise;
  }
}

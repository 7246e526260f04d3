package io.pagewise.types.value;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.memory.Bytes;
import io.pagewise.types.value.Jsonb.JsonArray;
import io.pagewise.types.value.Jsonb.JsonBoolean;
import io.pagewise.types.value.Jsonb.JsonNull;
import io.pagewise.types.value.Jsonb.JsonNumber;
import io.pagewise.types.value.Jsonb.JsonObject;
import io.pagewise.types.value.Jsonb.JsonString;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// The stored form of `jsonb`. A container is a header, an entry for each child, and their data:
///
///     header  u32 = 0 | array:1 | object:1 | scalar:1 | count:28
///     entry   u32 = is-end:1 | type:3 | length or end offset:28
///
/// An object has all its keys first, then its values. A lone scalar is an array of one, flagged as
/// such. Numbers (with a varlena header) and containers are padded to 4 bytes, within their length.
public record JsonbBytes(TextEncoding encoding) {
  public static final int COUNT_MASK = 0x0FFF_FFFF;
  public static final int SCALAR = 0x1000_0000;
  public static final int OBJECT = 0x2000_0000;
  public static final int ARRAY = 0x4000_0000;
  private static final int IS_END = 0x8000_0000;
  private static final int TYPE_SHIFT = 28;

  /// Every so many entries hold an end offset in place of a length.
  private static final int STRIDE = 32;

  public static final int STRING = 0;
  public static final int NUMBER = 1;
  public static final int FALSE = 2;
  public static final int TRUE = 3;
  public static final int NULL = 4;
  public static final int CONTAINER = 5;

  /// Children are decoded when they are first asked for, so that taking one member of a large
  /// document costs little. Damage inside a child raises XX001 only then.
  public Jsonb read(byte[] datum) {
    return readContainer(datum, 0, datum.length, 0);
  }

  /// Children must lie in order inside their parent, so damage cannot make the work multiply.
  private Jsonb readContainer(byte[] datum, int start, int end, int depth) {
    JsonText.checkDepth(depth);
    DatumReader in = reader(datum, start);
    int header = in.i32();
    int kind = header & ~COUNT_MASK;
    int count = (header & COUNT_MASK) * (kind == OBJECT ? 2 : 1);
    in.check(
        kind == OBJECT || kind == ARRAY || (header == (ARRAY | SCALAR | 1) && depth == 0),
        "a container's header is impossible");
    in.check(count * 4L <= end - in.position(), "a count exceeds its size");
    int[] starts = new int[count + 1];
    starts[0] = in.position() + 4 * count;
    for (int i = 0; i < count; i++) {
      int entry = in.i32();
      starts[i + 1] = starts[(entry & IS_END) != 0 ? 0 : i] + (entry & COUNT_MASK);
      in.check(
          starts[i + 1] >= starts[i] && starts[i + 1] <= end,
          "an entry points outside its container");
      in.check(
          kind != OBJECT || i >= count / 2 || typeOf(entry) == STRING, "a key is not a string");
    }
    IntFunction<Jsonb> child =
        i ->
            readChild(
                datum,
                typeOf(Bytes.i32(datum, start + 4 + 4 * i)),
                starts[i],
                starts[i + 1],
                depth);
    return switch (kind) {
      case ARRAY ->
          new JsonArray(new Children(count, child, new Origin(datum, start, end, encoding, null)));
      case OBJECT -> {
        var keys = new Keys(datum, starts, encoding);
        var origin = new Origin(datum, start, end, encoding, keys);
        yield new JsonObject(
            keys, new Children(count / 2, i -> child.apply(count / 2 + i), origin));
      }
      default -> child.apply(0);
    };
  }

  private Jsonb readChild(byte[] datum, int type, int start, int end, int depth) {
    int aligned = Bytes.align(start, 4);
    return switch (type) {
      case STRING -> new JsonString(new String(datum, start, end - start, encoding.charset()));
      case NUMBER -> {
        DatumReader in = reader(datum, aligned);
        in.seek(aligned + ((in.peek() & 1) != 0 ? 1L : 4L));
        yield new JsonNumber(Numeric.decode(in.bytes(end - in.position())));
      }
      case FALSE -> Jsonb.FALSE;
      case TRUE -> Jsonb.TRUE;
      case NULL -> Jsonb.NULL;
      case CONTAINER -> readContainer(datum, aligned, end, depth + 1);
      default -> throw reader(datum, start).invalid("an entry's type is unknown");
    };
  }

  public static int typeOf(int entry) {
    return (entry >> TYPE_SHIFT) & 7;
  }

  private static DatumReader reader(byte[] datum, int offset) {
    DatumReader in = DatumReader.stored(datum, "jsonb");
    in.seek(offset);
    return in;
  }

  /// Its elements are immutable, so threads that race on one at worst make it twice.
  private static class LazyList<T> extends AbstractList<T> implements RandomAccess {
    private final int size;
    private final IntFunction<T> make;
    private @Nullable Object @Nullable [] made;

    LazyList(int size, IntFunction<T> make) {
      this.size = size;
      this.make = make;
    }

    @Override
    @SuppressWarnings("unchecked")
    public T get(int index) {
      @Nullable Object[] known = made;
      if (known == null) {
        known = new Object[size];
        made = known;
      }
      Object element = known[index];
      if (element == null) {
        element = make.apply(index);
        known[index] = element;
      }
      return (T) element;
    }

    @Override
    public int size() {
      return size;
    }
  }

  /// Where a container was read from. An array has no `keys`.
  @SuppressWarnings("ArrayRecordComponent")
  private record Origin(
      byte[] datum, int start, int end, TextEncoding encoding, @Nullable Keys keys) {}

  /// An array's elements or an object's values.
  private static final class Children extends LazyList<Jsonb> {
    private final Origin origin;

    Children(int size, IntFunction<Jsonb> make, Origin origin) {
      super(size, make);
      this.origin = origin;
    }
  }

  /// An object's keys, which are searched as bytes.
  private static final class Keys extends LazyList<String> {
    private final byte[] datum;
    private final int[] starts;
    private final TextEncoding encoding;

    Keys(byte[] datum, int[] starts, TextEncoding encoding) {
      super(
          starts.length / 2,
          i -> new String(datum, starts[i], starts[i + 1] - starts[i], encoding.charset()));
      this.datum = datum;
      this.starts = starts;
      this.encoding = encoding;
    }

    @Override
    public int indexOf(@Nullable Object key) {
      if (key instanceof String text) {
        byte[] wanted = text.getBytes(encoding.charset());
        for (int i = 0; i < size(); i++) {
          if (Arrays.equals(datum, starts[i], starts[i + 1], wanted, 0, wanted.length)) {
            return i;
          }
        }
      }
      return -1;
    }
  }

  public void write(DatumWriter out, Jsonb value) {
    if (Jsonb.isScalar(value)) {
      writeContainer(out, ARRAY | SCALAR | 1, List.of(value), 0);
    } else {
      writeChild(out, value, 0);
    }
  }

  private void writeContainer(DatumWriter out, int header, List<Jsonb> children, int depth) {
    JsonText.checkDepth(depth);
    int entries = out.align(4).i32(header).size();
    int data = out.zeros(4 * children.size()).size();
    for (int i = 0; i < children.size(); i++) {
      int start = out.size();
      int type = writeChild(out, children.get(i), depth + 1);
      checkSize(out.size() - data);
      out.patch(entries + 4 * i, entry(i, type, out.size() - start, out.size() - data));
    }
  }

  public static int entry(int index, int type, int length, int end) {
    return type << TYPE_SHIFT | (index % STRIDE == 0 ? IS_END | end : length);
  }

  public static void checkSize(long bytes) {
    if (bytes > COUNT_MASK) {
      throw new PagewiseException(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "total size of jsonb elements exceeds the maximum of %d bytes".formatted(COUNT_MASK));
    }
  }

  /// Writes a container that is just as it was read. Its bytes mean the same at any aligned place.
  @SuppressWarnings("ReferenceEquality")
  private boolean copied(DatumWriter out, @Nullable List<String> keys, List<Jsonb> values) {
    if (values instanceof Children read
        && read.origin.keys == keys
        && read.origin.encoding.equals(encoding)) {
      out.align(4).bytes(read.origin.datum, read.origin.start, read.origin.end);
      return true;
    }
    return false;
  }

  /// Returns the type of its entry.
  private int writeChild(DatumWriter out, Jsonb value, int depth) {
    return switch (value) {
      case JsonNull _ -> NULL;
      case JsonBoolean(boolean truth) -> truth ? TRUE : FALSE;
      case JsonString(String text) -> {
        out.bytes(encoding.encode(text));
        yield STRING;
      }
      case JsonNumber(Numeric number) -> {
        byte[] bytes = number.encode();
        out.align(4).i32((bytes.length + 4) << 2).bytes(bytes);
        yield NUMBER;
      }
      case JsonArray(List<Jsonb> elements) -> {
        if (!copied(out, null, elements)) {
          writeContainer(out, ARRAY | elements.size(), elements, depth);
        }
        yield CONTAINER;
      }
      case JsonObject(List<String> keys, List<Jsonb> values) -> {
        if (!copied(out, keys, values)) {
          List<Jsonb> children = new ArrayList<>(2 * keys.size());
          keys.forEach(key -> children.add(new JsonString(key)));
          children.addAll(values);
          writeContainer(out, OBJECT | keys.size(), children, depth);
        }
        yield CONTAINER;
      }
    };
  }
}

package io.pagewise.storage.value;

import io.pagewise.storage.error.PagewiseException;
import io.pagewise.storage.error.SqlState;
import io.pagewise.storage.value.Jsonb.JsonArray;
import io.pagewise.storage.value.Jsonb.JsonBoolean;
import io.pagewise.storage.value.Jsonb.JsonNull;
import io.pagewise.storage.value.Jsonb.JsonNumber;
import io.pagewise.storage.value.Jsonb.JsonObject;
import io.pagewise.storage.value.Jsonb.JsonString;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// The stored form of `jsonb`. A container is a header, an entry for each child, and their data:
///
///     header  u32 = 0 | array:1 | object:1 | scalar:1 | count:28
///     entry   u32 = is-end:1 | type:3 | length or end offset:28
///
/// An object has all its keys first, then its values. A lone scalar is an array of one, flagged as
/// such. Numbers (with a varlena header) and containers are padded to 4 bytes, within their length.
public record JsonbBytes(TextEncoding encoding) {
  private static final int COUNT_MASK = 0x0FFF_FFFF;
  private static final int SCALAR = 0x1000_0000;
  private static final int OBJECT = 0x2000_0000;
  private static final int ARRAY = 0x4000_0000;
  private static final int IS_END = 0x8000_0000;
  private static final int TYPE_SHIFT = 28;

  /// Every so many entries hold an end offset in place of a length.
  private static final int STRIDE = 32;

  private static final int STRING = 0;
  private static final int NUMBER = 1;
  private static final int FALSE = 2;
  private static final int TRUE = 3;
  private static final int NULL = 4;
  private static final int CONTAINER = 5;

  public Jsonb read(DatumReader in) {
    return readContainer(in, in.position() + in.remaining(), 0);
  }

  /// Children must lie in order inside their parent, so damage cannot make the work multiply.
  private Jsonb readContainer(DatumReader in, int end, int depth) {
    JsonText.checkDepth(depth);
    int header = in.i32();
    int kind = header & ~COUNT_MASK;
    int count = (header & COUNT_MASK) * (kind == OBJECT ? 2 : 1);
    in.check(
        kind == OBJECT || kind == ARRAY || (header == (ARRAY | SCALAR | 1) && depth == 0),
        "a container's header is impossible");
    in.check(count * 4L <= end - in.position(), "a count exceeds its size");
    int entries = in.position();
    int data = entries + 4 * count;
    List<Jsonb> children = new ArrayList<>(count);
    for (int i = 0, start = data; i < count; i++) {
      in.seek(entries + 4L * i);
      int entry = in.i32();
      int childEnd = ((entry & IS_END) != 0 ? data : start) + (entry & COUNT_MASK);
      in.check(childEnd >= start && childEnd <= end, "an entry points outside its container");
      in.seek(start);
      children.add(readChild(in, (entry >> TYPE_SHIFT) & 7, childEnd, depth));
      start = childEnd;
    }
    if (kind != OBJECT) {
      return kind == ARRAY ? new JsonArray(children) : children.getFirst();
    }
    List<String> keys = new ArrayList<>(count / 2);
    for (Jsonb child : children.subList(0, count / 2)) {
      if (!(child instanceof JsonString(String key))) {
        throw in.invalid("a key is not a string");
      }
      keys.add(key);
    }
    return new JsonObject(keys, children.subList(count / 2, count));
  }

  private Jsonb readChild(DatumReader in, int type, int end, int depth) {
    if (type == NUMBER || type == CONTAINER) {
      in.align(4);
    }
    return switch (type) {
      case STRING -> new JsonString(encoding.decode(in.bytes(end - in.position())));
      case NUMBER -> {
        in.seek(in.position() + ((in.peek() & 1) != 0 ? 1L : 4L));
        yield new JsonNumber(Numeric.decode(in.bytes(end - in.position())));
      }
      case FALSE -> Jsonb.FALSE;
      case TRUE -> Jsonb.TRUE;
      case NULL -> Jsonb.NULL;
      case CONTAINER -> readContainer(in, end, depth + 1);
      default -> throw in.invalid("an entry's type is unknown");
    };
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
      int type = writeChild(out, children.get(i), depth + 1) << TYPE_SHIFT;
      if (out.size() - data > COUNT_MASK) {
        throw new PagewiseException(
            SqlState.PROGRAM_LIMIT_EXCEEDED,
            "total size of jsonb elements exceeds the maximum of %d bytes".formatted(COUNT_MASK));
      }
      out.patch(
          entries + 4 * i,
          type | (i % STRIDE == 0 ? IS_END | (out.size() - data) : out.size() - start));
    }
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
        writeContainer(out, ARRAY | elements.size(), elements, depth);
        yield CONTAINER;
      }
      case JsonObject(List<String> keys, List<Jsonb> values) -> {
        writeContainer(
            out,
            OBJECT | keys.size(),
            Stream.<Jsonb>concat(keys.stream().map(JsonString::new), values.stream()).toList(),
            depth);
        yield CONTAINER;
      }
    };
  }
}

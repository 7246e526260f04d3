package io.pagewise.engine.bytes;

import static io.pagewise.types.value.JsonbBytes.ARRAY;
import static io.pagewise.types.value.JsonbBytes.CONTAINER;
import static io.pagewise.types.value.JsonbBytes.COUNT_MASK;
import static io.pagewise.types.value.JsonbBytes.NUMBER;
import static io.pagewise.types.value.JsonbBytes.OBJECT;
import static io.pagewise.types.value.JsonbBytes.SCALAR;
import static io.pagewise.types.value.JsonbBytes.STRING;

import io.pagewise.engine.vector.NativeBytes;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.memory.Mem;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.JsonbBytes;
import io.pagewise.types.varlena.Varlena;

/// Finds the parts of a `jsonb` document in the form that [JsonbBytes] describes.
///
/// A *node* is one word: the type of its entry, and the offsets in the document at which its bytes
/// start and end. A node lies inside its parent, and a container's entries inside the container, or
/// else XX001 is raised.
public final class StoredJsonb {
  public static final long ABSENT = -1;

  private static final int OFFSET_BITS = 30;
  private static final int OFFSET_MASK = (1 << OFFSET_BITS) - 1;

  private StoredJsonb() {}

  public static long root(long document, int length) {
    long whole = node(CONTAINER, 0, length);
    return length >= 8 && Mem.i32(document) == (ARRAY | SCALAR | 1)
        ? child(document, whole, 0)
        : checked(document, whole);
  }

  private static long node(int type, int start, int end) {
    return ((long) type << OFFSET_BITS | start) << OFFSET_BITS | end;
  }

  /// One of the types of [JsonbBytes], or more than any for [#ABSENT].
  public static int type(long node) {
    return (int) (node >>> 2 * OFFSET_BITS);
  }

  private static int start(long node) {
    return (int) (node >>> OFFSET_BITS) & OFFSET_MASK;
  }

  private static int end(long node) {
    return (int) node & OFFSET_MASK;
  }

  /// Where a string's characters, a number's stored form or a container's header begin.
  public static long address(long document, long node) {
    return document + start(node);
  }

  public static int length(long node) {
    return end(node) - start(node);
  }

  public static boolean isObject(long document, long node) {
    return type(node) == CONTAINER && (Mem.i32(address(document, node)) & OBJECT) != 0;
  }

  public static boolean isArray(long document, long node) {
    return type(node) == CONTAINER && (Mem.i32(address(document, node)) & OBJECT) == 0;
  }

  /// The elements of an array, or the members of an object.
  public static int size(long document, long container) {
    return Mem.i32(address(document, container)) & COUNT_MASK;
  }

  private static int children(long document, long container) {
    return size(document, container) * (isObject(document, container) ? 2 : 1);
  }

  private static long checked(long document, long container) {
    int kind = length(container) < 4 ? 0 : Mem.i32(address(document, container)) & ~COUNT_MASK;
    if ((kind != OBJECT && kind != ARRAY)
        || 4 + 4L * children(document, container) > length(container)) {
      throw damaged("a container's header is impossible");
    }
    return container;
  }

  /// An element. An object's children are its keys, and then its values.
  public static long child(long document, long container, int index) {
    long entries = address(document, container) + 4;
    long offset = 0;
    for (int i = index - 1, entry = 0; i >= 0 && entry >= 0; i--) {
      entry = Mem.i32(entries + 4L * i);
      offset += entry & COUNT_MASK;
    }
    long data = start(container) + 4 + 4L * children(document, container);
    int entry = Mem.i32(entries + 4L * index);
    long end = data + (entry < 0 ? 0 : offset) + (entry & COUNT_MASK);
    int type = JsonbBytes.typeOf(entry);
    long start = type == NUMBER || type == CONTAINER ? (data + offset + 3) & -4 : data + offset;
    if (start > end || end > end(container) || type > CONTAINER) {
      throw damaged("an entry points outside its container");
    }
    if (type == NUMBER) {
      start += start < end && Varlena.isShort(Mem.u8(document + start)) ? 1 : 4;
      if (start > end) {
        throw damaged("a number is cut short");
      }
    }
    long child = node(type, (int) start, (int) end);
    return type == CONTAINER ? checked(document, child) : child;
  }

  public static long key(long document, long object, int index) {
    long key = child(document, object, index);
    if (type(key) != STRING) {
      throw damaged("a key is not a string");
    }
    return key;
  }

  public static long value(long document, long object, int index) {
    return child(document, object, size(document, object) + index);
  }

  /// The value under a key. It is [#ABSENT] too if the node is no object.
  public static long member(long document, long node, long key, int keyLength) {
    if (!isObject(document, node)) {
      return ABSENT;
    }
    int size = size(document, node);
    long entries = address(document, node) + 4;
    long data = entries + 8L * size;
    long limit = document + end(node);
    long start = data;
    for (int i = 0; i < size; i++) {
      int entry = Mem.i32(entries + 4L * i);
      long end = (entry < 0 ? data : start) + (entry & COUNT_MASK);
      if (end < start || end > limit) {
        throw damaged("an entry points outside its container");
      }
      if (end - start > keyLength) {
        break;
      }
      if (end - start == keyLength && NativeBytes.equal(start, key, keyLength)) {
        return child(document, node, size + i);
      }
      start = end;
    }
    return ABSENT;
  }

  /// The element at a subscript, which counts from the end if it is negative. A scalar is an array
  /// of itself.
  public static long element(long document, long node, long subscript) {
    if (type(node) < CONTAINER) {
      return subscript == 0 || subscript == -1 ? node : ABSENT;
    }
    int size = isArray(document, node) ? size(document, node) : 0;
    long index = subscript < 0 ? size + subscript : subscript;
    return index >= 0 && index < size ? child(document, node, (int) index) : ABSENT;
  }

  /// A node as a document of its own.
  public static long asDocument(long document, long node, StoredResult result) {
    if (node == ABSENT) {
      return StoredResult.NULL;
    }
    int length = length(node);
    if (type(node) == CONTAINER) {
      return result.share(address(document, node), length);
    }
    int header = type(node) == NUMBER ? 4 : 0;
    long scalar = result.allocate(8 + header + length);
    Mem.put32(scalar, ARRAY | SCALAR | 1);
    Mem.put32(scalar + 4, JsonbBytes.entry(0, type(node), header + length, header + length));
    if (header > 0) {
      Mem.put32(scalar + 8, (header + length) << 2);
    }
    Mem.copy(address(document, node), scalar + 8 + header, length);
    return 8L + header + length;
  }

  /// A node as `->>` gives it.
  public static long asText(long document, long node, StoredResult result) {
    if (node == ABSENT || type(node) == JsonbBytes.NULL) {
      return StoredResult.NULL;
    }
    if (type(node) == STRING) {
      return result.share(address(document, node), length(node));
    }
    JsonbPrinter.print(document, node, 0, result.begin());
    return result.finish();
  }

  static PagewiseException damaged(String cause) {
    return DatumReader.damaged("jsonb", cause);
  }
}

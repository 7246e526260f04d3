package io.pagewise.engine.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.memory.Mem;
import org.jspecify.annotations.Nullable;

/// Writes the text of plain lists of strings or integers, in the database's encoding. For one
/// worker.
public final class ArrayPrinter {
  private static final byte[] NULL = "NULL".getBytes(UTF_8);
  private static final int NULL_IN_LOWER_CASE = 0x6C6C756E;
  private static final int LOWER_CASE_BITS = 0x20202020;

  private final StoredArray cursor;
  private final boolean strings;

  private ArrayPrinter(StoredArray cursor, boolean strings) {
    this.cursor = cursor;
    this.strings = strings;
  }

  /// Null for any other type.
  public static @Nullable ArrayPrinter of(PgType type) {
    StoredArray cursor = StoredArray.of(type);
    // `int2vector` prints otherwise, and unlike an array has an array type of its own.
    if (cursor == null || type.base().arrayType() != 0) {
      return null;
    }
    return switch (cursor.elementType().oid()) {
      case Oids.TEXT, Oids.VARCHAR -> new ArrayPrinter(cursor, true);
      case Oids.INT2, Oids.INT4, Oids.INT8 -> new ArrayPrinter(cursor, false);
      default -> null;
    };
  }

  /// Returns false, having written nothing, unless the array has one dimension that starts at 1.
  public boolean print(long array, int length, ByteSink out) {
    int size = cursor.open(array, length);
    if (size < 0 || (size > 0 && (cursor.rank() != 1 || cursor.lowerBound(0) != 1))) {
      return false;
    }
    out.int8('{');
    for (int i = 0; i < size; i++) {
      if (i > 0) {
        out.int8(',');
      }
      if (!cursor.next()) {
        out.bytes(NULL);
      } else if (strings) {
        string(cursor.address(), cursor.length(), out);
      } else {
        out.decimal(cursor.word());
      }
    }
    out.int8('}');
    return true;
  }

  private static void string(long text, int length, ByteSink out) {
    if (!needsQuotes(text, length)) {
      out.bytes(text, length);
      return;
    }
    out.int8('"');
    for (int i = 0; i < length; i++) {
      int next = Mem.u8(text + i);
      if (next == '"' || next == '\\') {
        out.int8('\\');
      }
      out.int8(next);
    }
    out.int8('"');
  }

  private static boolean needsQuotes(long text, int length) {
    for (int i = 0; i < length; i++) {
      switch (Mem.u8(text + i)) {
        case '{', '}', ',', '"', '\\', ' ', '\t', '\n', 0x0B, '\f', '\r' -> {
          return true;
        }
        default -> {}
      }
    }
    return length == 0 || (length == 4 && (Mem.i32(text) | LOWER_CASE_BITS) == NULL_IN_LOWER_CASE);
  }
}

package io.pagewise.engine.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.types.error.Stoppable;
import io.pagewise.types.memory.Mem;
import io.pagewise.types.value.JsonText;
import io.pagewise.types.value.JsonbBytes;

/// Writes the text of a stored `jsonb`, in the database's encoding.
public final class JsonbPrinter {
  private static final byte[] NULL = "null".getBytes(UTF_8);
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  private JsonbPrinter() {}

  public static void print(long document, int length, ByteSink out) {
    print(document, StoredJsonb.root(document, length), 0, out);
  }

  public static long toText(long document, int length, StoredResult result) {
    print(document, length, result.begin());
    return result.finish();
  }

  static void print(long document, long node, int depth, ByteSink out) {
    long address = StoredJsonb.address(document, node);
    switch (StoredJsonb.type(node)) {
      case JsonbBytes.STRING -> quote(address, StoredJsonb.length(node), out);
      case JsonbBytes.NUMBER -> StoredNumerics.print(address, StoredJsonb.length(node), out);
      case JsonbBytes.FALSE -> out.bytes(FALSE);
      case JsonbBytes.TRUE -> out.bytes(TRUE);
      case JsonbBytes.NULL -> out.bytes(NULL);
      default -> printContainer(document, node, depth, out);
    }
  }

  private static void printContainer(long document, long container, int depth, ByteSink out) {
    JsonText.checkDepth(depth);
    boolean object = StoredJsonb.isObject(document, container);
    int size = StoredJsonb.size(document, container);
    out.int8(object ? '{' : '[');
    for (int i = 0; i < size; i++) {
      Stoppable.checkAfter(i);
      if (i > 0) {
        out.int8(',').int8(' ');
      }
      if (object) {
        long key = StoredJsonb.key(document, container, i);
        quote(StoredJsonb.address(document, key), StoredJsonb.length(key), out);
        out.int8(':').int8(' ');
      }
      print(
          document, StoredJsonb.child(document, container, object ? size + i : i), depth + 1, out);
    }
    out.int8(object ? '}' : ']');
  }

  private static void quote(long text, int length, ByteSink out) {
    out.int8('"');
    int copied = 0;
    for (int i = 0; i < length; i++) {
      int next = Mem.u8(text + i);
      if (next < ' ' || next == '"' || next == '\\') {
        out.bytes(text + copied, i - copied).bytes(JsonText.escape((char) next).getBytes(UTF_8));
        copied = i + 1;
      }
    }
    out.bytes(text + copied, length - copied).int8('"');
  }
}

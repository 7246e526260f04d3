package io.pagewise.engine.bytes;

import io.pagewise.types.memory.Bytes;
import io.pagewise.types.memory.Mem;
import io.pagewise.types.value.Jsonb;
import io.pagewise.types.value.JsonbBytes;
import io.pagewise.types.value.TextEncoding;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Writes `jsonb` arrays or objects straight into the form that [JsonbBytes] describes. For one
/// thread.
public final class JsonbWriter {
  private final int kind;
  private final ByteSink entries = new ByteSink(0);
  private final ByteSink data = new ByteSink(0);
  private int keys;
  private int keyBytes;
  private int ownKeys;

  private JsonbWriter(int kind) {
    this.kind = kind;
  }

  public static JsonbWriter ofArrays() {
    return new JsonbWriter(JsonbBytes.ARRAY);
  }

  /// Each object takes all its keys, in their stored order, and then its values.
  public static JsonbWriter ofAnyObjects() {
    return new JsonbWriter(JsonbBytes.OBJECT);
  }

  /// Names without duplicates, in the order that an object keeps them in.
  public static List<String> inStoredOrder(Collection<String> names, TextEncoding encoding) {
    Map<String, Jsonb> blank = new HashMap<>();
    names.forEach(name -> blank.put(name, Jsonb.NULL));
    return Jsonb.JsonObject.of(blank, encoding.charset()).keys();
  }

  /// @param keys [#inStoredOrder], which is that of their values too
  public static JsonbWriter ofObjects(List<String> keys, TextEncoding encoding) {
    var writer = new JsonbWriter(JsonbBytes.OBJECT);
    keys.forEach(key -> writer.addString(encoding.encode(key)));
    writer.keys = keys.size();
    writer.keyBytes = writer.data.size();
    return writer;
  }

  /// Forgets the values so far.
  public void begin() {
    entries.truncate(4 * keys);
    data.truncate(keyBytes);
    ownKeys = 0;
  }

  public void addKey(long text, int length) {
    addString(text, length);
    ownKeys++;
  }

  /// A part of a stored document.
  public void addNode(long document, long node) {
    int start = data.size();
    int type = StoredJsonb.type(node);
    int length = StoredJsonb.length(node);
    if (type == JsonbBytes.NUMBER) {
      data.align(4).storedInt32((length + 4) << 2);
    } else if (type == JsonbBytes.CONTAINER) {
      data.align(4);
    }
    data.bytes(StoredJsonb.address(document, node), length);
    add(type, start);
  }

  public void addNull() {
    add(JsonbBytes.NULL, data.size());
  }

  public void addBoolean(boolean value) {
    add(value ? JsonbBytes.TRUE : JsonbBytes.FALSE, data.size());
  }

  /// @param text in the database's encoding
  public void addString(byte[] text) {
    add(JsonbBytes.STRING, data.bytes(text).size() - text.length);
  }

  public void addString(long text, int length) {
    add(JsonbBytes.STRING, data.bytes(text, length).size() - length);
  }

  /// A number with a scale of at most `Decimals.MAX_SCALE`.
  public void addNumber(long unscaled, int scale) {
    int start = data.size();
    int header = data.align(4).size();
    StoredNumerics.write(unscaled, scale, data.storedInt32(0));
    Bytes.put32(data.array(), header, (data.size() - header) << 2);
    add(JsonbBytes.NUMBER, start);
  }

  /// @param numeric the stored form of a finite `numeric`
  public void addNumber(byte[] numeric) {
    int start = data.size();
    data.align(4).storedInt32((numeric.length + 4) << 2).bytes(numeric);
    add(JsonbBytes.NUMBER, start);
  }

  public void addDocument(byte[] document) {
    int start = data.size();
    data.align(4).bytes(document);
    unwrap(start, document.length);
  }

  public void addDocument(long document, int length) {
    int start = data.size();
    data.align(4).bytes(document, length);
    unwrap(start, length);
  }

  /// Makes a child of the document that was just appended. A scalar loses its array of one.
  private void unwrap(int start, int length) {
    byte[] bytes = data.array();
    int at = data.size() - length;
    if (length < 8 || (Bytes.i32(bytes, at) & JsonbBytes.SCALAR) == 0) {
      add(JsonbBytes.CONTAINER, start);
      return;
    }
    int type = JsonbBytes.typeOf(Bytes.i32(bytes, at + 4));
    int to = type == JsonbBytes.NUMBER ? at : start;
    System.arraycopy(bytes, at + 8, bytes, to, length - 8);
    data.truncate(to + length - 8);
    add(type, start);
  }

  private void add(int type, int start) {
    JsonbBytes.checkSize(data.size());
    entries.storedInt32(
        JsonbBytes.entry(entries.size() / 4, type, data.size() - start, data.size()));
  }

  /// The bytes of heap that it holds.
  public long capacity() {
    return (long) entries.array().length + data.array().length;
  }

  public long finish(StoredResult result) {
    int length = 4 + entries.size() + data.size();
    long to = result.allocate(length);
    Mem.put32(to, header());
    Mem.copy(entries.array(), 0, to + 4, entries.size());
    Mem.copy(data.array(), 0, to + 4 + entries.size(), data.size());
    return length;
  }

  public byte[] toBytes() {
    return new ByteSink(4 + entries.size() + data.size())
        .storedInt32(header())
        .bytes(entries.array(), 0, entries.size())
        .bytes(data.array(), 0, data.size())
        .array();
  }

  private int header() {
    return kind | (entries.size() / 4 - keys - ownKeys);
  }
}

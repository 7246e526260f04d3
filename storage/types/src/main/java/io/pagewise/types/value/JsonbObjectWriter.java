package io.pagewise.types.value;

import io.pagewise.types.memory.Bytes;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/// Writes many `jsonb` objects that have the same keys, straight into the form that [JsonbBytes]
/// describes. For one thread.
public final class JsonbObjectWriter {
  private final List<String> keys;
  private final int dataAt;
  private final int firstValueAt;
  private byte[] bytes;
  private int size;
  private int entry;

  public JsonbObjectWriter(Collection<String> names, TextEncoding encoding) {
    var blank =
        Jsonb.JsonObject.of(
            names.stream().collect(Collectors.toMap(name -> name, _ -> Jsonb.NULL)),
            encoding.charset());
    DatumWriter prefix = DatumWriter.stored();
    new JsonbBytes(encoding).write(prefix, blank);
    keys = blank.keys();
    bytes = prefix.toBytes();
    dataAt = 4 + 8 * keys.size();
    firstValueAt = bytes.length;
  }

  /// In the order in which their values must be given.
  public List<String> keys() {
    return keys;
  }

  public void begin() {
    size = firstValueAt;
    entry = keys.size();
  }

  public byte[] finish() {
    return Arrays.copyOf(bytes, size);
  }

  public void addNull() {
    add(JsonbBytes.NULL, size);
  }

  public void addBoolean(boolean value) {
    add(value ? JsonbBytes.TRUE : JsonbBytes.FALSE, size);
  }

  /// @param text in the database's encoding
  public void addString(byte[] text) {
    int start = size;
    append(text, 0, text.length);
    add(JsonbBytes.STRING, start);
  }

  /// @param numeric the stored form of a finite `numeric`
  public void addNumber(byte[] numeric) {
    int start = pad();
    makeRoom(4);
    Bytes.put32(bytes, size, (numeric.length + 4) << 2);
    size += 4;
    append(numeric, 0, numeric.length);
    add(JsonbBytes.NUMBER, start);
  }

  /// @param document the stored form of a `jsonb`
  public void addDocument(byte[] document) {
    DatumReader in = DatumReader.stored(document, "jsonb");
    int type =
        (in.i32() & JsonbBytes.SCALAR) == 0 ? JsonbBytes.CONTAINER : JsonbBytes.typeOf(in.i32());
    int start = type == JsonbBytes.CONTAINER || type == JsonbBytes.NUMBER ? pad() : size;
    int from = type == JsonbBytes.CONTAINER ? 0 : in.position();
    append(document, from, document.length - from);
    add(type, start);
  }

  /// Returns where the padding starts.
  private int pad() {
    int start = size;
    makeRoom(3);
    size = Bytes.align(size, 4);
    Arrays.fill(bytes, start, size, (byte) 0);
    return start;
  }

  private void append(byte[] more, int from, int length) {
    makeRoom(length);
    System.arraycopy(more, from, bytes, size, length);
    size += length;
  }

  private void makeRoom(int length) {
    JsonbBytes.checkSize((long) size - dataAt + length);
    if (size + length > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + length, 2 * bytes.length));
    }
  }

  private void add(int type, int start) {
    Bytes.put32(bytes, 4 + 4 * entry, JsonbBytes.entry(entry, type, size - start, size - dataAt));
    entry++;
  }
}

package io.pagewise.cluster.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pagewise.engine.plan.PlanParts;
import io.pagewise.engine.runtime.Share;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.EntryPoint;
import io.pagewise.types.system.FunctionKind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Writes trees of records as bytes, so that a new kind of plan node travels without new code.
///
/// A value is a tag and then: a primitive's bits, a length and that many bytes or values, or a
/// class name and the record's components or the enum's constant. A record that was already written
/// is its number, which keeps shared parts shared. Reading makes only records and enums of
/// [#PACKAGES], through their canonical constructors.
public final class RecordCodec {
  private static final List<String> PACKAGES =
      List.of("io.pagewise.engine.plan", "io.pagewise.cluster.task");
  private static final Set<Class<?>> OTHERS =
      Set.of(
          TypeRef.class,
          EntryPoint.class,
          FunctionKind.class,
          Share.class,
          Share.Stretch.class,
          SqlState.class);

  private enum Tag {
    NULL,
    BOOLEAN,
    INTEGER,
    LONG,
    DOUBLE,
    STRING,
    BYTES,
    LIST,
    MAP,
    ENUM,
    RECORD,
    REPEAT
  }

  private static final Tag[] TAGS = Tag.values();

  private RecordCodec() {}

  public static byte[] encode(Record value) {
    return encode(value, UnaryOperator.identity());
  }

  public static <T> T decode(byte[] bytes, Class<T> type) {
    return decode(bytes, type, UnaryOperator.identity());
  }

  /// @param substitute gives what to write in the place of a record, which is mostly itself
  public static byte[] encode(Record value, UnaryOperator<Record> substitute) {
    var bytes = new ByteArrayOutputStream();
    try {
      new Writer(new DataOutputStream(bytes), substitute).write(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /// @param substitute gives what to use in the place of a record that was read
  public static <T> T decode(byte[] bytes, Class<T> type, UnaryOperator<Record> substitute) {
    try {
      return type.cast(
          requireNonNull(
              new Reader(new DataInputStream(new ByteArrayInputStream(bytes)), substitute).read()));
    } catch (IOException
        | ReflectiveOperationException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | ClassCastException e) {
      throw new PagewiseException(
          SqlState.PROTOCOL_VIOLATION, "a message between nodes is malformed: " + e, e);
    }
  }

  private static boolean isAllowed(Class<?> type) {
    return PACKAGES.contains(type.getPackageName()) || OTHERS.contains(type);
  }

  private static final class Writer {
    private final DataOutputStream out;
    private final UnaryOperator<Record> substitute;
    private final IdentityHashMap<Record, Integer> written = new IdentityHashMap<>();

    Writer(DataOutputStream out, UnaryOperator<Record> substitute) {
      this.out = out;
      this.substitute = substitute;
    }

    void write(@Nullable Object value) throws IOException {
      switch (value) {
        case null -> tag(Tag.NULL);
        case Boolean flag -> tag(Tag.BOOLEAN).writeBoolean(flag);
        case Integer number -> tag(Tag.INTEGER).writeInt(number);
        case Long number -> tag(Tag.LONG).writeLong(number);
        case Double number -> tag(Tag.DOUBLE).writeDouble(number);
        case String text -> bytes(Tag.STRING, text.getBytes(UTF_8));
        case byte[] bytes -> bytes(Tag.BYTES, bytes);
        case List<?> list -> {
          tag(Tag.LIST).writeInt(list.size());
          writeAll(list);
        }
        case Map<?, ?> map -> {
          tag(Tag.MAP).writeInt(map.size());
          for (var entry : map.entrySet()) {
            write(entry.getKey());
            write(entry.getValue());
          }
        }
        case Enum<?> constant when isAllowed(constant.getDeclaringClass()) -> {
          tag(Tag.ENUM).writeUTF(constant.getDeclaringClass().getName());
          out.writeUTF(constant.name());
        }
        case Record record when written.containsKey(record) ->
            tag(Tag.REPEAT).writeInt(requireNonNull(written.get(record)));
        case Record record when isAllowed(record.getClass()) -> {
          Record actual = substitute.apply(record);
          tag(Tag.RECORD).writeUTF(actual.getClass().getName());
          writeAll(PlanParts.of(actual));
          written.put(record, written.size());
        }
        default ->
            throw PagewiseException.unsupported(
                "sending a " + value.getClass().getSimpleName() + " to another node");
      }
    }

    private void writeAll(List<? extends @Nullable Object> values) throws IOException {
      for (Object value : values) {
        write(value);
      }
    }

    private void bytes(Tag tag, byte[] bytes) throws IOException {
      tag(tag).writeInt(bytes.length);
      out.write(bytes);
    }

    private DataOutputStream tag(Tag tag) throws IOException {
      out.writeByte(Arrays.binarySearch(TAGS, tag));
      return out;
    }
  }

  private static final class Reader {
    private final DataInputStream in;
    private final UnaryOperator<Record> substitute;
    private final List<Record> records = new ArrayList<>();

    Reader(DataInputStream in, UnaryOperator<Record> substitute) {
      this.in = in;
      this.substitute = substitute;
    }

    @Nullable Object read() throws IOException, ReflectiveOperationException {
      return switch (TAGS[in.readByte()]) {
        case NULL -> null;
        case BOOLEAN -> in.readBoolean();
        case INTEGER -> in.readInt();
        case LONG -> in.readLong();
        case DOUBLE -> in.readDouble();
        case STRING -> new String(in.readNBytes(length()), UTF_8);
        case BYTES -> in.readNBytes(length());
        case LIST -> values(length());
        case MAP -> map(length());
        case ENUM -> constant(type(), in.readUTF());
        case RECORD -> record(type());
        case REPEAT -> records.get(in.readInt());
      };
    }

    /// Each element takes at least a byte, which bounds an honest length.
    private int length() throws IOException {
      return Objects.checkIndex(in.readInt(), in.available() + 1);
    }

    private List<@Nullable Object> values(int count)
        throws IOException, ReflectiveOperationException {
      var values = new ArrayList<@Nullable Object>(count);
      for (int i = 0; i < count; i++) {
        values.add(read());
      }
      return values;
    }

    private Map<@Nullable Object, @Nullable Object> map(int count)
        throws IOException, ReflectiveOperationException {
      var map = new LinkedHashMap<@Nullable Object, @Nullable Object>();
      for (int i = 0; i < count; i++) {
        map.put(read(), read());
      }
      return map;
    }

    private Class<?> type() throws IOException, ClassNotFoundException {
      Class<?> type = Class.forName(in.readUTF(), false, RecordCodec.class.getClassLoader());
      if (!isAllowed(type) || !(type.isRecord() || type.isEnum())) {
        throw new IllegalArgumentException(type.getName() + " is not plan data");
      }
      return type;
    }

    private static Object constant(Class<?> type, String name) {
      return Stream.ofNullable(type.getEnumConstants())
          .flatMap(Stream::of)
          .filter(constant -> ((Enum<?>) constant).name().equals(name))
          .findFirst()
          .orElseThrow(() -> new IllegalArgumentException(name));
    }

    private Record record(Class<?> type) throws IOException, ReflectiveOperationException {
      Class<? extends Record> recordType = type.asSubclass(Record.class);
      Record record =
          substitute.apply(PlanParts.make(recordType, values(PlanParts.count(recordType))));
      records.add(record);
      return record;
    }
  }
}

package io.pagewise.types.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.AttributeRow;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// Composite types and `record`. A stored value is a heap tuple less its first 4 bytes:
///
///     0 modifier i32   4 type u32   14 attribute count u16 (low 11 bits)   16 flags u16
///     18 offset of the data u8      19 a bit for each attribute that is present, if flag 1 is set
///
/// Rows that a query builds need no catalog entry, so `encode` writes a form of its own, which a
/// modifier that no tuple has tells apart: the type, for an anonymous row each field's name and
/// type, and the fields with their lengths.
final class RowCodec extends TypedCodec<RowValue> {
  private static final int BUILT = Integer.MIN_VALUE;
  private static final int COUNT_AT = 14;

  private final Types types;
  private final PgType declared;
  private final Map<Integer, Shape> shapes = new ConcurrentHashMap<>();

  /// A column of the tuple. `field` is its place in a [RowValue], or -1 if it is dropped.
  private record Slot(int length, int alignment, int field) {}

  private record Shape(int type, List<TypeRef> fieldTypes, List<String> names, List<Slot> slots) {
    RowValue row(@Nullable Object[] fields) {
      return new RowValue(type, fieldTypes, names, fields);
    }
  }

  RowCodec(Types types, PgType type) {
    super(type.name(), RowValue.class, Likeness.OPAQUE);
    this.types = types;
    declared = type;
  }

  private boolean isAnonymous() {
    return declared.oid() == Oids.RECORD;
  }

  private Shape shape(int ownType) {
    return shapes.computeIfAbsent(
        isAnonymous() ? ownType : declared.oid(),
        oid -> {
          PgType type = types.get(oid).base();
          List<Slot> slots = new ArrayList<>();
          int field = 0;
          for (AttributeRow column : type.attributes()) {
            slots.add(
                new Slot(column.length(), column.alignment(), column.isDropped() ? -1 : field++));
          }
          return new Shape(
              oid,
              type.fields().stream().map(PgType.Field::type).toList(),
              type.fields().stream().map(PgType.Field::name).toList(),
              slots);
        });
  }

  private Shape declaredShape() {
    if (isAnonymous()) {
      throw new PagewiseException(
          SqlState.FEATURE_NOT_SUPPORTED, "input of anonymous composite types is not implemented");
    }
    return shape(declared.oid());
  }

  private Codec codec(List<TypeRef> fieldTypes, int field) {
    return types.codec(fieldTypes.get(field).oid());
  }

  @Override
  protected RowValue read(DatumReader in) {
    boolean built = in.i32() == BUILT;
    int type = in.i32();
    if (!built) {
      return readTuple(in, shape(type));
    }
    Shape shape = type == Oids.RECORD ? readShape(in) : shape(type);
    @Nullable Object[] fields = new Object[shape.names.size()];
    for (int i = 0; i < fields.length; i++) {
      int length = in.i32();
      fields[i] = length == -1 ? null : codec(shape.fieldTypes, i).decode(in.bytes(length));
    }
    return shape.row(fields);
  }

  private Shape readShape(DatumReader in) {
    List<TypeRef> fieldTypes = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (int count = in.count(16); count > 0; count--) {
      fieldTypes.add(new TypeRef(in.i32(), in.i32(), in.i32()));
      names.add(new String(in.bytes(in.i32()), UTF_8));
    }
    in.check(
        isAnonymous() || names.size() == declared.fields().size(),
        "it has the wrong number of fields");
    return isAnonymous() ? new Shape(Oids.RECORD, fieldTypes, names, List.of()) : declaredShape();
  }

  /// Columns that were added to the type after the value was written are NULL.
  private RowValue readTuple(DatumReader in, Shape shape) {
    in.seek(COUNT_AT);
    int count = in.u16() & 0x7FF;
    boolean hasNulls = (in.u16() & 1) != 0;
    int dataOffset = in.u8() - 4;
    BitSet present = hasNulls ? BitSet.valueOf(in.bytes((count + 7) / 8)) : null;
    in.seek(dataOffset);
    @Nullable Object[] fields = new Object[shape.names.size()];
    for (int i = 0; i < Math.min(count, shape.slots.size()); i++) {
      Slot slot = shape.slots.get(i);
      if (present == null || present.get(i)) {
        byte[] datum = Nested.datum(in, slot.length, slot.alignment);
        if (slot.field >= 0) {
          fields[slot.field] = codec(shape.fieldTypes, slot.field).decode(datum);
        }
      }
    }
    return shape.row(fields);
  }

  @Override
  protected void write(DatumWriter out, RowValue value) {
    int type = isAnonymous() ? value.type() : declared.oid();
    out.i32(BUILT).i32(type);
    if (type == Oids.RECORD) {
      out.i32(value.fields().length);
      for (int i = 0; i < value.fields().length; i++) {
        TypeRef field = value.fieldTypes().get(i);
        out.i32(field.oid())
            .i32(field.modifier())
            .i32(field.collation())
            .counted(value.names().get(i).getBytes(UTF_8));
      }
    }
    for (int i = 0; i < value.fields().length; i++) {
      Object field = value.fields()[i];
      if (field == null) {
        out.i32(-1);
      } else {
        out.counted(codec(value.fieldTypes(), i).encode(field));
      }
    }
  }

  @Override
  protected RowValue receive(DatumReader in, int modifier, TypeSettings settings) {
    Shape shape = declaredShape();
    @Nullable Object[] fields = new Object[shape.names.size()];
    in.check(in.i32() == fields.length, "it has the wrong number of fields");
    for (int i = 0; i < fields.length; i++) {
      TypeRef type = shape.fieldTypes.get(i);
      int sentType = in.i32();
      in.check(
          sentType == type.oid()
              || Integer.compareUnsigned(type.oid(), Codecs.FIRST_GENERATED_OID) >= 0,
          "a field has the wrong type");
      fields[i] = Nested.receive(in, types.get(type.oid()), type.modifier(), settings);
    }
    return shape.row(fields);
  }

  @Override
  protected void send(DatumWriter out, RowValue value, TypeSettings settings) {
    out.i32(value.fields().length);
    for (int i = 0; i < value.fields().length; i++) {
      int type = value.fieldTypes().get(i).oid();
      Nested.send(out.i32(type), types.get(type), value.fields()[i], settings);
    }
  }

  @Override
  protected String format(RowValue value, TypeSettings settings) {
    StringJoiner out = new StringJoiner(",", "(", ")");
    for (int i = 0; i < value.fields().length; i++) {
      Object field = value.fields()[i];
      out.add(
          field == null
              ? ""
              : FieldText.quote(codec(value.fieldTypes(), i).toText(field, settings), "(),"));
    }
    return out.toString();
  }

  @Override
  protected RowValue parse(String text, int modifier, TypeSettings settings) {
    Shape shape = declaredShape();
    FieldText in = new FieldText(text, "record");
    in.require(in.accept("("), "Missing left parenthesis.");
    @Nullable Object[] fields = new Object[shape.names.size()];
    for (int i = 0; i < fields.length; i++) {
      in.require(i == 0 || in.accept(","), "Too few columns.");
      String field = in.field(",)");
      TypeRef type = shape.fieldTypes.get(i);
      fields[i] =
          field == null
              ? null
              : Nested.parse(field, types.get(type.oid()), type.modifier(), settings);
    }
    in.require(in.accept(")"), "Too many columns.");
    in.end();
    return shape.row(fields);
  }

  @Override
  protected Comparator<RowValue> comparator(int collation) {
    return (left, right) ->
        firstDifference(
            left,
            right,
            (i, type) ->
                Comparator.nullsLast(types.codec(type.oid()).order(type.collation()))
                    .compare(left.fields()[i], right.fields()[i]));
  }

  @Override
  public boolean equal(Object leftValue, Object rightValue, int collation) {
    RowValue left = cast(leftValue);
    RowValue right = cast(rightValue);
    return firstDifference(
            left,
            right,
            (i, type) ->
                Codecs.notDistinct(
                        types.codec(type.oid()),
                        left.fields()[i],
                        right.fields()[i],
                        type.collation())
                    ? 0
                    : 1)
        == 0;
  }

  /// Rows of different shapes are an error only if their fields are equal up to the difference.
  private int firstDifference(
      RowValue left, RowValue right, BiFunction<Integer, TypeRef, Integer> compareField) {
    for (int i = 0; i < Math.min(left.fields().length, right.fields().length); i++) {
      TypeRef type = left.fieldTypes().get(i);
      int otherType = right.fieldTypes().get(i).oid();
      if (type.oid() != otherType) {
        List<Integer> path = List.of(Oids.PG_CATALOG);
        throw new PagewiseException(
            SqlState.DATATYPE_MISMATCH,
            "cannot compare dissimilar column types %s and %s at record column %d"
                .formatted(
                    types.names().format(type.oid(), path),
                    types.names().format(otherType, path),
                    i + 1));
      }
      int order = compareField.apply(i, type);
      if (order != 0) {
        return order;
      }
    }
    if (left.fields().length != right.fields().length) {
      throw new PagewiseException(
          SqlState.DATATYPE_MISMATCH,
          "cannot compare record types with different numbers of columns");
    }
    return 0;
  }

  @Override
  protected long hashOf(RowValue value, int collation) {
    long hash = 1;
    for (int i = 0; i < value.fields().length; i++) {
      Object field = value.fields()[i];
      hash =
          31 * hash
              + (field == null
                  ? 0
                  : codec(value.fieldTypes(), i)
                      .hash(field, value.fieldTypes().get(i).collation()));
    }
    return hash;
  }
}

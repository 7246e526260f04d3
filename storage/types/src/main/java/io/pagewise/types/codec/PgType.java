package io.pagewise.types.codec;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.AttributeRow;
import io.pagewise.types.system.RangeRow;
import io.pagewise.types.system.TypeKind;
import io.pagewise.types.system.TypeRow;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A row of `pg_type`. OIDs that do not apply are 0.
public final class PgType {
  /// A column of a composite type.
  ///
  /// @param number its `attnum`, which differs from its place in a [RowValue] after a dropped
  ///   column
  public record Field(int number, String name, TypeRef type) {}

  private final Types types;
  private final TypeRow row;
  private final int oid;
  private final int length;
  private final int alignment;
  private final boolean byValue;
  private final TypeKind typtype;
  private final int elementType;
  private final @Nullable PgType domainBase;
  private volatile int model;
  private volatile @Nullable Codec codec;
  private volatile @Nullable List<Field> fields;

  PgType(Types types, TypeRow row) {
    this.types = types;
    this.row = row;
    oid = row.oid();
    length = row.length();
    alignment = row.alignment();
    byValue = row.isByValue();
    typtype = row.kind();
    elementType = row.elementType();
    domainBase = typtype == TypeKind.DOMAIN ? types.get(row.baseType()) : null;
  }

  public TypeRow row() {
    return row;
  }

  public int oid() {
    return oid;
  }

  public String name() {
    return row.name();
  }

  public int namespace() {
    return row.namespace();
  }

  /// The size in bytes, -1 for a varlena, or -2 for a C string.
  public int length() {
    return length;
  }

  /// In bytes.
  public int alignment() {
    return alignment;
  }

  public boolean byValue() {
    return byValue;
  }

  public char category() {
    return row.category();
  }

  public boolean preferred() {
    return row.isPreferred();
  }

  public TypeKind typtype() {
    return typtype;
  }

  /// `typelem`, which `name` and `point` have too: ask [#isArray] first.
  public int elementType() {
    return elementType;
  }

  /// The type of an array's elements.
  public PgType element() {
    return types.get(elementType);
  }

  int inputFunction() {
    return row.inputFunction();
  }

  public int arrayType() {
    return row.arrayType();
  }

  public int collation() {
    return row.collation();
  }

  public int relation() {
    return row.relation();
  }

  /// What separates this type's values in an array's text.
  public char delimiter() {
    return row.delimiter();
  }

  /// This type, with its own collation and no modifier.
  public TypeRef ref() {
    return new TypeRef(oid, -1, collation());
  }

  /// The type under all domains.
  public PgType base() {
    return domainBase == null ? this : domainBase.base();
  }

  /// The modifier that a domain gives its [#base], or -1.
  public int baseModifier() {
    if (domainBase == null) {
      return -1;
    }
    return domainBase.typtype == TypeKind.DOMAIN ? domainBase.baseModifier() : row.baseModifier();
  }

  /// True for `int2vector` and `oidvector` too, but not for a domain over an array.
  public boolean isArray() {
    return elementType != 0 && length == -1 && typtype != TypeKind.DOMAIN;
  }

  public ValueKind kind() {
    return switch (base().model()) {
      case Oids.FLOAT4, Oids.FLOAT8 -> ValueKind.DOUBLE;
      case Oids.NUMERIC -> ValueKind.DECIMAL;
      case Oids.TID -> ValueKind.LONG;
      case Oids.ANYELEMENT, Oids.ANYNONARRAY, Oids.ANY, Oids.INTERNAL -> ValueKind.BYTES;
      default -> byValue ? ValueKind.LONG : ValueKind.BYTES;
    };
  }

  /// Whether a `LONG` type of under 8 bytes widens with zeros, as `oid`, enums and `"char"` do.
  public boolean unsigned() {
    int base = base().model();
    return length < 8 && base != Oids.INT2 && base != Oids.INT4 && base != Oids.DATE;
  }

  /// The built-in type whose input and output functions it was made from, or else its own OID.
  int model() {
    int found = model;
    if (found == 0) {
      found = ExtensionTypes.model(types, this);
      model = found;
    }
    return found;
  }

  /// Whether [#codec] succeeds.
  public boolean decodable() {
    return findCodec() != null;
  }

  /// Raises 0A000, caused by an [UnknownType], if Pagewise does not know the type's bytes.
  public Codec codec() {
    Codec found = findCodec();
    if (found == null) {
      throw new PagewiseException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "type " + name() + " is not supported",
          new UnknownType(oid));
    }
    return found;
  }

  private @Nullable Codec findCodec() {
    Codec found = codec;
    if (found == null) {
      found = Codecs.create(types, this);
      codec = found;
    }
    return found;
  }

  /// The columns of a composite type (or a domain over one) that are not dropped, in order.
  public List<Field> fields() {
    List<Field> found = fields;
    if (found == null) {
      found =
          base().attributes().stream()
              .filter(column -> !column.isDropped())
              .map(column -> new Field(column.number(), column.name(), TypeRef.ofColumn(column)))
              .toList();
      fields = found;
    }
    return found;
  }

  /// A composite type's rows of `pg_attribute`, in order, dropped columns included.
  List<AttributeRow> attributes() {
    if (relation() == 0) {
      return List.of();
    }
    return AttributeRow.ofRelation(types.system(), relation()).stream()
        .filter(column -> column.number() > 0)
        .sorted(Comparator.comparingInt(AttributeRow::number))
        .toList();
  }

  /// The type of the bounds of a range or multirange.
  public int rangeSubtype() {
    return rangeRow().boundType();
  }

  /// The range type of a multirange, or a range type itself.
  public int rangeType() {
    return rangeRow().rangeType();
  }

  /// The multirange type of a range, or a multirange type itself.
  public int multirangeType() {
    return rangeRow().multirangeType();
  }

  RangeRow rangeRow() {
    PgType base = base();
    Optional<RangeRow> found =
        base.typtype == TypeKind.MULTIRANGE
            ? RangeRow.findByMultirange(types.system(), base.oid)
            : RangeRow.findByRange(types.system(), base.oid);
    return found.orElseThrow(
        () ->
            new PagewiseException(
                SqlState.DATATYPE_MISMATCH, "type %s is not a range type".formatted(name())));
  }

  /// The collations that its order depends on, when it is compared under `collation`, which may be
  /// 0. The strings in a `jsonb`, a row or a range have collations of their own.
  public List<Integer> orderingCollations(int collation) {
    PgType type = base();
    if (type.isArray()) {
      return types.get(type.elementType()).orderingCollations(collation);
    }
    return switch (type.typtype()) {
      case COMPOSITE ->
          type.fields().stream()
              .map(Field::type)
              .flatMap(
                  field -> types.get(field.oid()).orderingCollations(field.collation()).stream())
              .toList();
      case RANGE, MULTIRANGE ->
          types.get(type.rangeSubtype()).orderingCollations(type.rangeRow().boundCollation());
      default -> {
        int used = type.oid() == Oids.JSONB ? Oids.DEFAULT_COLLATION : collation;
        yield used == 0 ? List.of() : List.of(used);
      }
    };
  }

  @Override
  public String toString() {
    return name();
  }
}

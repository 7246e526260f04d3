package io.pagewise.types.codec;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Picks the codec of a type.
final class Codecs {
  /// OIDs from here on differ between databases.
  static final int FIRST_GENERATED_OID = 10_000;

  private Codecs() {}

  /// Null for a type that Pagewise cannot decode. An array or range of one is such a type too; a
  /// row fails only when it holds such a value.
  static @Nullable Codec create(Types types, PgType type) {
    if (type.isArray()) {
      return types.get(type.elementType()).decodable() ? new ArrayCodec(types, type) : null;
    }
    return switch (type.typtype()) {
      case DOMAIN -> type.base().decodable() ? type.base().codec() : null;
      case ENUM -> new EnumCodec(types, type);
      case COMPOSITE -> new RowCodec(types, type);
      case RANGE -> types.get(type.rangeSubtype()).decodable() ? new RangeCodec(types, type) : null;
      case MULTIRANGE ->
          types.get(type.rangeSubtype()).decodable() ? new MultirangeCodec(types, type) : null;
      default ->
          Integer.compareUnsigned(type.oid(), FIRST_GENERATED_OID) < 0
              ? builtin(types, type)
              : ExtensionTypes.codec(types, type);
    };
  }

  private static @Nullable Codec builtin(Types types, PgType type) {
    int version = types.majorVersion();
    int oid = type.oid();
    return switch (oid) {
      case Oids.BOOL -> new NumberCodecs.Bool();
      case Oids.INT2, Oids.INT4, Oids.INT8 ->
          new NumberCodecs.Whole(types.names().format(oid, List.of()), type.length(), version);
      case Oids.OID, Oids.XID, Oids.CID, Oids.XID8 ->
          new NumberCodecs.Unsigned(type.name(), type.length());
      case Oids.FLOAT4, Oids.FLOAT8 -> new NumberCodecs.Floating(oid == Oids.FLOAT4);
      case Oids.NUMERIC -> new NumberCodecs.Decimal(version);
      case Oids.MONEY -> new NumberCodecs.Currency();
      case Oids.TEXT,
          Oids.VARCHAR,
          Oids.BPCHAR,
          Oids.NAME,
          Oids.JSON,
          Oids.XML,
          Oids.PG_NODE_TREE,
          Oids.REFCURSOR,
          Oids.UNKNOWN,
          Oids.CSTRING ->
          new TextCodec(types, type);
      case Oids.CHAR -> new ByteCodecs.Letter(types.encoding(), version);
      case Oids.BYTEA -> new ByteCodecs.Bytea(types.encoding());
      case Oids.UUID -> new ByteCodecs.Uuid();
      case Oids.BIT, Oids.VARBIT -> new ByteCodecs.Bits(oid == Oids.VARBIT);
      case Oids.DATE -> new DateTimeCodecs.Day(version);
      case Oids.TIME -> new DateTimeCodecs.Clock(version);
      case Oids.TIMETZ -> new DateTimeCodecs.ZonedClock(version);
      case Oids.TIMESTAMP, Oids.TIMESTAMPTZ ->
          new DateTimeCodecs.Moment(oid == Oids.TIMESTAMPTZ, version);
      case Oids.INTERVAL -> new DateTimeCodecs.Span(version);
      case Oids.INET, Oids.CIDR -> new NetworkCodecs.Address(oid == Oids.CIDR);
      case Oids.MACADDR, Oids.MACADDR8 -> new NetworkCodecs.Hardware(type.length());
      case Oids.JSONB -> new JsonbCodec(types);
      case Oids.JSONPATH -> new JsonPathCodec(types.encoding());
      case Oids.POINT -> new PointCodec();
      case Oids.LSEG, Oids.BOX, Oids.LINE, Oids.CIRCLE, Oids.PATH, Oids.POLYGON ->
          new FigureCodec(type);
      case Oids.TSVECTOR -> new TsVectorCodec(types.encoding());
      case Oids.TSQUERY -> new TsQueryCodec(types.encoding());
      case Oids.PG_SNAPSHOT, Oids.TXID_SNAPSHOT -> new XidSnapshotCodec();
      case Oids.RECORD -> new RowCodec(types, type);
      case Oids.ANYARRAY, Oids.ANYCOMPATIBLEARRAY -> new ArrayCodec(types, type);
      case Oids.TID -> new SystemCodecs.TupleId();
      case Oids.PG_LSN -> new SystemCodecs.LogPosition();
      case Oids.VOID -> new SystemCodecs.Nothing();
      case Oids.ACLITEM -> new SystemCodecs.Grant(types.system(), type.length());
      case Oids.PG_NDISTINCT, Oids.PG_DEPENDENCIES, Oids.PG_MCV_LIST ->
          new SystemCodecs.Statistics(types, type);
      default -> Oids.namesObjects(oid) ? new RegCodec(types, type) : null;
    };
  }

  /// Equality inside arrays and rows, where NULL equals NULL.
  static boolean notDistinct(
      Codec codec, @Nullable Object left, @Nullable Object right, int collation) {
    return left == null || right == null
        ? left == null && right == null
        : codec.equal(left, right, collation);
  }

  static PagewiseException noInput(String type) {
    return new PagewiseException(
        SqlState.FEATURE_NOT_SUPPORTED, "cannot accept a value of type " + type);
  }

  static PagewiseException noBinaryForm(String direction, String type) {
    return new PagewiseException(
        SqlState.UNDEFINED_FUNCTION,
        "no binary %s function available for type %s".formatted(direction, type));
  }
}

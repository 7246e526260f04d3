package io.pagewise.functions.general;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.ValueHash;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.system.EntryPoint;
import io.pagewise.types.system.TypeKind;
import io.pagewise.types.value.ArrayValue;
import org.jspecify.annotations.Nullable;

/// The support functions of types, called by name: input, output, binary output and hashes.
public final class TypeSupport {
  private TypeSupport() {}

  /// @param rest nothing, or the element type and the modifier
  @Builtin(EntryPoint.TYPE_INPUT)
  public static Object input(CallContext call, String text, @Nullable Object[] rest) {
    int modifier = rest.length == 2 && rest[1] instanceof Long given ? given.intValue() : -1;
    return call.codec(call.resultType().oid()).fromText(text, modifier, call.settings());
  }

  @Builtin(EntryPoint.TYPE_OUTPUT)
  public static String output(CallContext call, Object value) {
    return call.argumentCodec(0).toText(value, call.settings());
  }

  @Builtin(EntryPoint.TYPE_SEND)
  public static byte[] send(CallContext call, Object value) {
    return call.argumentCodec(0).toBinary(value, call.settings());
  }

  @Builtin({
    "hashtext",
    "hashbpchar",
    "hashname",
    "hashbytea",
    "hashbool",
    "hashint2",
    "hashint4",
    "hashint8",
    "hashoid",
    "hashenum",
    "hashdate",
    "hashfloat4",
    "hashfloat8",
    "hash_numeric",
    "time_hash",
    "timestamp_hash",
    "timestamptz_hash",
    "uuid_hash",
    "hash_array",
    "hash_record"
  })
  public static int hash(CallContext call, Object value) {
    return (int) hash(call, value, 0);
  }

  @Builtin({
    "hashtextextended",
    "hashbpcharextended",
    "hashnameextended",
    "hashbyteaextended",
    "hashboolextended",
    "hashint2extended",
    "hashint4extended",
    "hashint8extended",
    "hashoidextended",
    "hashenumextended",
    "hashdateextended",
    "hashfloat4extended",
    "hashfloat8extended",
    "hash_numeric_extended",
    "time_hash_extended",
    "timestamp_hash_extended",
    "timestamptz_hash_extended",
    "uuid_hash_extended",
    "hash_array_extended",
    "hash_record_extended"
  })
  public static long hash(CallContext call, Object value, long seed) {
    return hash(call, value, call.argumentType(0), seed);
  }

  private static long hash(CallContext call, @Nullable Object value, TypeRef declared, long seed) {
    PgType type = call.types().get(declared.oid()).base();
    long combined = value instanceof ArrayValue ? 1 : 0;
    if (value instanceof ArrayValue array) {
      for (Object element : array.elements()) {
        combined =
            31 * combined
                + hash(
                    call, element, new TypeRef(type.elementType(), -1, declared.collation()), seed);
      }
    } else if (value instanceof RowValue row) {
      for (int i = 0; i < row.fields().length; i++) {
        combined = 31 * combined + hash(call, row.fields()[i], row.fieldTypes().get(i), seed);
      }
    } else if (value != null) {
      int oid =
          type.typtype() == TypeKind.ENUM
              ? Oids.ANYENUM
              : type.oid() == Oids.VARCHAR ? Oids.TEXT : type.oid();
      if (!ValueHash.supports(oid)
          || (declared.collation() != 0
              && !call.types().collations().get(declared.collation()).deterministic())) {
        throw PagewiseException.unsupported("the hash of this " + type.name());
      }
      return new ValueHash(seed).of(value, oid, call.types());
    }
    return combined;
  }
}

package io.pagewise.optimizer.relational;

import io.pagewise.types.cache.BoundedCache;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.rel.type.RelRecordType;
import org.apache.calcite.sql.type.SqlTypeName;

/// A Calcite type that carries a PostgreSQL type, modifier and collation.
///
/// Calcite takes it for a nullable type without an order, so it draws no conclusions of its own.
public final class PgRelType extends RelDataTypeImpl {
  private static final int TYPE_BYTES = 160;

  /// Clients choose modifiers, so there is no end of types.
  private static final BoundedCache<TypeRef, PgRelType> KNOWN =
      new BoundedCache<>(1 << 20, (_, _) -> TYPE_BYTES);

  private final TypeRef type;

  private PgRelType(TypeRef type) {
    this.type = type;
    computeDigest();
  }

  static RelDataType of(TypeRef type) {
    return KNOWN.get(type, PgRelType::new);
  }

  public static RelDataType row(List<TypeRef> types) {
    var fields = new ArrayList<RelDataTypeField>(types.size());
    for (TypeRef type : types) {
      int index = fields.size();
      fields.add(new RelDataTypeFieldImpl(Integer.toString(index), index, of(type)));
    }
    return new RelRecordType(fields);
  }

  @Override
  public SqlTypeName getSqlTypeName() {
    return type.oid() == Oids.BOOL ? SqlTypeName.BOOLEAN : SqlTypeName.OTHER;
  }

  @Override
  public boolean isNullable() {
    return true;
  }

  @Override
  protected void generateTypeString(StringBuilder text, boolean withDetail) {
    text.append(type.oid()).append('/').append(type.modifier()).append('/');
    text.append(type.collation());
  }
}

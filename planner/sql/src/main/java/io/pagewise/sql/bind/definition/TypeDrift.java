package io.pagewise.sql.bind.definition;

import io.pagewise.pages.catalog.Attribute;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.EnumLabelRow;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.system.OidRanges;
import io.pagewise.types.system.TypeRow;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/// Checks that a value stored at one point means the same under the types of another, in which the
/// query runs. A column keeps the type that it had, so only a change of the type itself matters.
record TypeDrift(Types then, Types now) {

  /// Raises 0A000 if it does not.
  void check(Relation table, Attribute column) {
    Optional<String> change = change(column.type());
    if (change.isPresent()) {
      throw new PagewiseException(
              SqlState.FEATURE_NOT_SUPPORTED,
              "column \"%s\" of table \"%s\" cannot be read at that point: %s"
                  .formatted(column.name(), table.name(), change.get()))
          .withHint("Leave this column out, or SET pagewise.as_of to read all as it was.");
    }
  }

  private Optional<String> change(TypeRef type) {
    if (type.collation() != 0
        && ObjectKind.COLLATION.find(now.system(), type.collation()).isEmpty()) {
      return Optional.of("its collation does not exist at the session's point");
    }
    return change(type.oid());
  }

  private Optional<String> change(int oid) {
    if (!OidRanges.isUsers(oid)) {
      return Optional.empty();
    }
    PgType old = then.get(oid);
    if (TypeRow.find(now.system(), oid).isEmpty()) {
      return Optional.of("type " + old.name() + " does not exist at the session's point");
    }
    if (old.isArray()) {
      return change(old.elementType());
    }
    return switch (old.typtype()) {
      case DOMAIN -> change(old.base().oid());
      case RANGE, MULTIRANGE -> change(old.rangeSubtype());
      case ENUM ->
          labels(now, oid).entrySet().containsAll(labels(then, oid).entrySet())
              ? Optional.empty()
              : Optional.of("enum " + old.name() + " has other labels at the session's point");
      case COMPOSITE ->
          old.fields().equals(now.get(oid).fields())
              ? old.fields().stream().flatMap(field -> change(field.type()).stream()).findFirst()
              : Optional.of("type " + old.name() + " has other fields at the session's point");
      default -> Optional.empty();
    };
  }

  private static Map<Integer, String> labels(Types types, int oid) {
    return EnumLabelRow.ofType(types.system(), oid).stream()
        .collect(Collectors.toMap(EnumLabelRow::oid, EnumLabelRow::label));
  }
}

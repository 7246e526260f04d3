package io.pagewise.sql.access;

import io.pagewise.types.codec.Identifiers;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.AttributeRow;
import io.pagewise.types.system.ClassRow;
import io.pagewise.types.system.FunctionKind;
import io.pagewise.types.system.FunctionRow;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.system.ObjectRow;
import io.pagewise.types.system.RelationKind;
import io.pagewise.types.system.SystemTables;
import io.pagewise.types.value.AclItem;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// Decides what a role may do. Each `check` raises 42501 as PostgreSQL would. Callers skip them for
/// a login that reads everything.
public final class Privileges {
  /// The grantee that stands for every role.
  public static final int PUBLIC = 0;

  private static final int WRITE_ALL_DATA = 6182;
  private static final int MAINTAIN_ALL = 6337;
  private static final int FIRST_UNPINNED_OID = 12000;
  private static final int TOAST_SCHEMA = 99;
  private static final int WRITES =
      Privilege.mask(Privilege.INSERT, Privilege.UPDATE, Privilege.DELETE);

  private final SystemTables system;
  private final Roles roles;

  public Privileges(SystemTables system) {
    this(system, new Roles(system));
  }

  /// The objects of one point in time, with the roles of another.
  public Privileges(SystemTables system, Roles roles) {
    this.system = system;
    this.roles = roles;
  }

  public Roles roles() {
    return roles;
  }

  /// Whether a role holds a privilege on an object. False if there is no such object.
  public boolean has(int role, Securable kind, int oid, Privilege privilege) {
    return kind.catalog()
        .find(system, oid)
        .filter(object -> (held(role, kind, object, false) & privilege.bit()) != 0)
        .isPresent();
  }

  /// The bits of the privileges that a role holds, or with `grantable`, may pass on.
  public int held(int role, Securable kind, ObjectRow object, boolean grantable) {
    if (roles.isSuperuser(role)) {
      return -1;
    }
    Set<Integer> inherited = roles.inherited(role);
    if (grantable && inherited.contains(object.owner())) {
      return -1;
    }
    List<AclItem> grants =
        object.grants().orElseGet(() -> kind.defaults(object.owner(), system.majorVersion()));
    int held = granted(grants, inherited, grantable);
    if (grantable) {
      return held;
    }
    boolean readsAll = inherited.contains(Roles.READ_ALL_DATA);
    boolean writesAll = inherited.contains(WRITE_ALL_DATA);
    return switch (kind) {
      case SCHEMA -> held | (readsAll || writesAll ? Privilege.USAGE.bit() : 0);
      case TABLE, SEQUENCE -> {
        held |=
            (readsAll ? Privilege.SELECT.bit() : 0)
                | (writesAll ? WRITES : 0)
                | (inherited.contains(MAINTAIN_ALL) ? Privilege.MAINTAIN.bit() : 0);
        yield isCatalog(ClassRow.get(system, object.oid()))
            ? held & ~(WRITES | Privilege.TRUNCATE.bit())
            : held;
      }
      default -> held;
    };
  }

  /// Like [#held], for what was granted on one row of `pg_attribute` itself.
  public int heldOnColumn(int role, AttributeRow attribute, boolean grantable) {
    List<AclItem> grants = attribute.isDropped() ? List.of() : attribute.grants();
    return grants.isEmpty() ? 0 : granted(grants, roles.inherited(role), grantable);
  }

  public boolean canUseSchema(int role, int namespace) {
    return has(role, Securable.SCHEMA, namespace, Privilege.USAGE);
  }

  /// The schemas of a `search_path` that exist and that a role may use.
  ///
  /// @param user what `$user` stands for
  public List<Integer> usableSchemas(int role, String user, String searchPath) {
    return Identifiers.split(searchPath, ',').stream()
        .map(name -> name.equals("$user") ? user : name)
        .flatMap(name -> ObjectKind.SCHEMA.named(system, name).stream())
        .map(ObjectRow::oid)
        .filter(schema -> canUseSchema(role, schema))
        .distinct()
        .toList();
  }

  public void checkSchema(int role, int namespace) {
    if (!canUseSchema(role, namespace)) {
      throw denied(
          "schema",
          existing(ObjectKind.SCHEMA.find(system, namespace), "pg_namespace", namespace).name());
    }
  }

  public void checkExecute(int role, int function) {
    if (!has(role, Securable.FUNCTION, function, Privilege.EXECUTE)) {
      FunctionRow row = existing(FunctionRow.find(system, function), "pg_proc", function);
      throw denied(row.kind() == FunctionKind.AGGREGATE ? "aggregate" : "function", row.name());
    }
  }

  /// Checks that a role may read a relation at all, as `count(*)` needs: that it holds SELECT on
  /// the relation or on some column.
  public void checkRelation(int role, int relation) {
    if (!has(role, Securable.TABLE, relation, Privilege.SELECT)
        && columns(relation, 0).noneMatch(column -> selects(role, column))) {
      throw denied(relation);
    }
  }

  /// For where policies cannot be applied.
  public void checkRowSecurity(int role, int relation, String hint) {
    if (rowSecurityApplies(role, relation)) {
      throw new PagewiseException(
              SqlState.INSUFFICIENT_PRIVILEGE,
              "query would be affected by row-level security policy for table \""
                  + relation(relation).name()
                  + "\"")
          .withHint(hint);
    }
  }

  /// Checks SELECT on an attribute, or on all of them for 0.
  public void checkColumn(int role, int relation, int attribute) {
    if (!has(role, Securable.TABLE, relation, Privilege.SELECT)
        && !columns(relation, attribute).allMatch(column -> selects(role, column))) {
      throw denied(relation);
    }
  }

  public boolean rowSecurityApplies(int role, int relation) {
    return ClassRow.find(system, relation)
        .filter(table -> table.hasRowSecurity() && !roles.bypassesRowSecurity(role))
        .filter(table -> table.forcesRowSecurity() || !roles.inherits(role, table.owner()))
        .isPresent();
  }

  /// The role whose privileges a view reads its tables with: its owner, or for a `security_invoker`
  /// view the session's current role, even inside another view.
  public int readerInside(int view, int currentRole) {
    ClassRow row = relation(view);
    return row.isOn("security_invoker") ? currentRole : row.owner();
  }

  private static int granted(List<AclItem> grants, Set<Integer> inherited, boolean grantable) {
    int held = 0;
    for (AclItem grant : grants) {
      if (grant.grantee() == PUBLIC || inherited.contains(grant.grantee())) {
        held |= grantable ? grant.grantOptions() : grant.privileges();
      }
    }
    return held;
  }

  private static boolean isCatalog(ClassRow relation) {
    return relation.kind() != RelationKind.VIEW
        && (Integer.compareUnsigned(relation.oid(), FIRST_UNPINNED_OID) < 0
            || relation.namespace() == TOAST_SCHEMA);
  }

  private Stream<AttributeRow> columns(int relation, int attribute) {
    return AttributeRow.ofRelation(system, relation).stream()
        .filter(
            column ->
                attribute == 0
                    ? column.number() > 0 && !column.isDropped()
                    : column.number() == attribute);
  }

  private boolean selects(int role, AttributeRow column) {
    return (heldOnColumn(role, column, false) & Privilege.SELECT.bit()) != 0;
  }

  private ClassRow relation(int oid) {
    return existing(ClassRow.find(system, oid), "pg_class", oid);
  }

  private static <R> R existing(Optional<R> row, String catalog, int oid) {
    return row.orElseThrow(
        () ->
            new PagewiseException(
                SqlState.UNDEFINED_OBJECT,
                catalog + " has no row with OID " + Integer.toUnsignedString(oid)));
  }

  private PagewiseException denied(int relation) {
    ClassRow row = relation(relation);
    String kind =
        switch (row.kind()) {
          case VIEW -> "view";
          case MATERIALIZED_VIEW -> "materialized view";
          case SEQUENCE -> "sequence";
          case FOREIGN_TABLE -> "foreign table";
          default -> "table";
        };
    return denied(kind, row.name());
  }

  public static PagewiseException denied(String kind, String name) {
    return new PagewiseException(
        SqlState.INSUFFICIENT_PRIVILEGE, "permission denied for " + kind + " " + name);
  }
}

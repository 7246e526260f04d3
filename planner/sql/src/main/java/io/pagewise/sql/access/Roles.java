package io.pagewise.sql.access;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.MembershipRow;
import io.pagewise.types.system.RoleRow;
import io.pagewise.types.system.SystemTables;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/// Who is a member of which role.
public final class Roles {
  public static final int BOOTSTRAP_SUPERUSER = 10;
  public static final int READ_ALL_DATA = 6181;
  private static final int DATABASE_OWNER = 6171;

  private final SystemTables system;

  public Roles(SystemTables system) {
    this.system = system;
  }

  public Optional<Integer> find(String name) {
    return RoleRow.findByName(system, name).map(RoleRow::oid);
  }

  public Optional<String> name(int role) {
    return RoleRow.find(system, role).map(RoleRow::name);
  }

  public boolean isSuperuser(int role) {
    return RoleRow.find(system, role).filter(RoleRow::isSuperuser).isPresent();
  }

  /// Whether `member` has the privileges of `role` without SET ROLE.
  public boolean inherits(int member, int role) {
    return member == role || isSuperuser(member) || inherited(member).contains(role);
  }

  public boolean isMember(int member, int role) {
    return isSuperuser(member) || reachable(member, _ -> true).contains(role);
  }

  /// Whether `member` may SET ROLE to `role`.
  public boolean canBecome(int member, int role) {
    return isSuperuser(member) || reachable(member, MembershipRow::allowsSet).contains(role);
  }

  /// Whether `member` may grant `role` to others.
  public boolean administers(int member, int role) {
    return isSuperuser(member)
        || reachable(member, _ -> true).stream()
            .flatMap(each -> MembershipRow.ofMember(system, each).stream())
            .anyMatch(link -> link.role() == role && link.allowsAdmin());
  }

  /// A role and those whose privileges it has.
  Set<Integer> inherited(int role) {
    return reachable(role, link -> link.isInherited(system));
  }

  /// The past holds what was erased on purpose. Raises 42501 unless a role may read all data.
  public void checkMayReadPast(int role, String action) {
    if (!inherits(role, READ_ALL_DATA)) {
      throw new PagewiseException(SqlState.INSUFFICIENT_PRIVILEGE, "permission denied to " + action)
          .withHint(
              "Only superusers, members of pg_read_all_data and the login of --password-file may read other points in time.");
    }
  }

  public boolean bypassesRowSecurity(int role) {
    return RoleRow.find(system, role)
        .filter(row -> row.isSuperuser() || row.bypassesRowSecurity())
        .isPresent();
  }

  private Set<Integer> reachable(int start, Predicate<MembershipRow> follows) {
    var found = new HashSet<>(Set.of(start));
    var pending = new ArrayDeque<>(found);
    while (!pending.isEmpty()) {
      int member = pending.remove();
      for (MembershipRow link : MembershipRow.ofMember(system, member)) {
        if (follows.test(link) && found.add(link.role())) {
          pending.add(link.role());
        }
      }
      if (member == system.database().owner() && found.add(DATABASE_OWNER)) {
        pending.add(DATABASE_OWNER);
      }
    }
    return found;
  }
}

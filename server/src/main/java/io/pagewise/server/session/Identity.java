package io.pagewise.server.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.pages.Snapshot;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.server.setting.SettingValues;
import io.pagewise.sql.access.Privilege;
import io.pagewise.sql.access.Privileges;
import io.pagewise.sql.access.Roles;
import io.pagewise.sql.access.Securable;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.DatabaseRow;
import io.pagewise.types.system.RoleRow;
import io.pagewise.types.system.SystemTables;
import java.util.List;
import java.util.Optional;

/// Who a session is, and whom it may become.
final class Identity {
  private final SystemTables system;
  private final Roles roles;
  private final Login login;

  /// `pg_read_all_data` stands for the password file's login where a role is needed.
  private final int loginRole;

  private final String loginName;

  private Identity(SystemTables system, Login login, int loginRole, String loginName) {
    this.system = system;
    this.roles = new Roles(system);
    this.login = login;
    this.loginRole = loginRole;
    this.loginName = loginName;
  }

  /// Refuses a login that its role or its database does not allow.
  static Identity logIn(Snapshot served, Login login) {
    int role =
        login.access() == Login.Access.READ_EVERYTHING
            ? Roles.READ_ALL_DATA
            : storedRole(served, login);
    if (isDropped(served, login)
        && login.settings().keySet().stream().anyMatch(SessionContext.AS_OF::equalsIgnoreCase)) {
      return new Identity(served.sharedTables(), login, role, login.user());
    }
    Catalog catalog = served.catalog(login.database());
    var identity =
        new Identity(
            catalog.system(),
            login,
            role,
            catalog.types().encoding().decode(login.user().getBytes(UTF_8)));
    identity.checkDatabase(catalog.system().database());
    return identity;
  }

  /// Such a database can still be read as it was.
  private static boolean isDropped(Snapshot served, Login login) {
    return !served.databaseNames().contains(login.database());
  }

  /// The same login, under the roles and grants of a later point.
  Identity at(Snapshot served) {
    return new Identity(
        isDropped(served, login)
            ? served.sharedTables()
            : served.catalog(login.database()).system(),
        login,
        loginRole,
        loginName);
  }

  /// The catalogs whose roles and grants count.
  SystemTables system() {
    return system;
  }

  private static int storedRole(Snapshot served, Login login) {
    Optional<RoleRow> found = RoleRow.findByName(served.sharedTables(), login.user());
    if (found.isEmpty()) {
      throw new PagewiseException(
              SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
              "role \"" + login.user() + "\" does not exist")
          .withHint("Name a role of the source, such as \"" + Instance.superuser(served) + "\".");
    }
    if (login.access() == Login.Access.ROLE && !found.get().canLogIn()) {
      throw new PagewiseException(
          SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
          "role \"" + login.user() + "\" is not permitted to log in");
    }
    return found.get().oid();
  }

  private void checkDatabase(DatabaseRow database) {
    if (!database.isValid()) {
      throw new PagewiseException(
              SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
              "cannot connect to invalid database \"" + login.database() + "\"")
          .withDetail("It was being dropped.");
    }
    if (login.access() != Login.Access.FILE_OWNER && !database.allowsConnections()) {
      throw new PagewiseException(
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
          "database \"" + login.database() + "\" is not currently accepting connections");
    }
    if (login.access() == Login.Access.ROLE
        && !new Privileges(system)
            .has(loginRole, Securable.DATABASE, database.oid(), Privilege.CONNECT)) {
      throw new PagewiseException(
              SqlState.INSUFFICIENT_PRIVILEGE,
              "permission denied for database \"" + login.database() + "\"")
          .withDetail("User does not have CONNECT privilege.");
    }
  }

  int loginRole() {
    return loginRole;
  }

  /// The bytes of the login's name, as the database's encoding reads them.
  String loginName() {
    return loginName;
  }

  Roles roles() {
    return roles;
  }

  /// Checks that the roles that the settings name may be taken, and brings `is_superuser` in line.
  SettingValues settle(SettingValues values) {
    String user = values.get("session_authorization");
    int session = oid(user);
    if (session != loginRole && !mayBeAnyone(loginRole)) {
      throw new PagewiseException(
          SqlState.INSUFFICIENT_PRIVILEGE,
          "permission denied to set session authorization \"" + user + "\"");
    }
    int current = current(values);
    if (current != session && !roles.canBecome(session, current)) {
      throw new PagewiseException(
          SqlState.INSUFFICIENT_PRIVILEGE,
          "permission denied to set role \"" + currentName(values) + "\"");
    }
    return values.with("is_superuser", roles.isSuperuser(current) ? "on" : "off");
  }

  private boolean mayBeAnyone(int role) {
    return login.access() == Login.Access.FILE_OWNER || roles.isSuperuser(role);
  }

  String currentName(SettingValues values) {
    String role = values.get("role");
    return role.equals("none") ? values.get("session_authorization") : role;
  }

  int current(SettingValues values) {
    return oid(currentName(values));
  }

  boolean readsEverything(SettingValues values) {
    return login.access() == Login.Access.READ_EVERYTHING && currentName(values).equals(loginName);
  }

  /// The schemas of `search_path` that exist and that the current role may use.
  List<Integer> schemas(SettingValues values, Catalog catalog) {
    return new Privileges(catalog.system(), roles)
        .usableSchemas(current(values), currentName(values), values.get("search_path"));
  }

  private int oid(String name) {
    return name.equals(loginName)
        ? loginRole
        : roles
            .find(name)
            .orElseThrow(
                () ->
                    new PagewiseException(
                        SqlState.INVALID_PARAMETER_VALUE, "role \"" + name + "\" does not exist"));
  }
}

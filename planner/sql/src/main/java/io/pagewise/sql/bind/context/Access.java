package io.pagewise.sql.bind.context;

import io.pagewise.engine.plan.FunctionScope;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.sql.access.Privileges;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.system.FunctionRow;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Checks privileges for the role that is in force at the binder's place.
///
/// Only a role that reads all data can be at another point than the served one. What is left to
/// check there is row-level security and EXECUTE, by the roles and grants of the served point.
public final class Access {
  private static final String SET_PATH = "search_path=";

  /// Settings of a function that change how it runs, and not its result.
  private static final Pattern TUNING =
      Pattern.compile(
          "enable_|jit|max_parallel|plan_cache_mode|\\w*(_cost|_mem|_timeout|_limit|_min_messages)=");

  private final Catalog catalog;
  private final SessionState session;
  private final Place place;

  public Access(Catalog catalog, SessionState session, Place place) {
    this.catalog = catalog;
    this.session = session;
    this.place = place;
  }

  public Privileges privileges() {
    return isInPast()
        ? privilegesAt(catalog)
        : catalog.cached(Privileges.class, catalog -> new Privileges(catalog.system()));
  }

  private boolean isInPast() {
    return session.authority().isPresent();
  }

  private Privileges served() {
    return new Privileges(session.authority().orElse(catalog.system()));
  }

  private Privileges privilegesAt(Catalog then) {
    return new Privileges(then.system(), served().roles());
  }

  private void check(Consumer<Privileges> check) {
    if (!session.readsEverything() && !isInPast()) {
      check.accept(privileges());
    }
  }

  void schema(int namespace) {
    if (!place.environment().storedText()) {
      check(privileges -> privileges.checkSchema(place.environment().role(), namespace));
    }
  }

  public void function(int function) {
    if (!session.readsEverything()) {
      boolean exists =
          session.authority().flatMap(now -> FunctionRow.find(now, function)).isPresent();
      (exists ? served() : privileges()).checkExecute(place.environment().role(), function);
    }
  }

  public void relation(int relation) {
    if (isInPast()) {
      relationAt(catalog, relation);
    }
    check(privileges -> privileges.checkRelation(place.environment().reader(), relation));
  }

  /// A table of another point is refused if policies applied then, or do now.
  public void relationAt(Catalog then, int relation) {
    if (!session.readsEverything()) {
      String hint = "Policies are not applied in the past. Use a role with BYPASSRLS.";
      privilegesAt(then).checkRowSecurity(place.environment().reader(), relation, hint);
      served().checkRowSecurity(place.environment().reader(), relation, hint);
    }
  }

  /// Whether policies limit the rows that are read from a table here.
  public boolean appliesPolicies(Relation table) {
    if (!table.row().hasRowSecurity() || session.readsEverything() || isInPast()) {
      return false;
    }
    int reader = place.environment().reader();
    if (session.setting("row_security").filter("off"::equals).isPresent()) {
      privileges()
          .checkRowSecurity(
              reader, table.oid(), "Set row_security to on, to read the rows that they allow.");
    }
    return privileges().rowSecurityApplies(reader, table.oid());
  }

  public void column(int reader, int relation, int attribute) {
    check(privileges -> privileges.checkColumn(reader, relation, attribute));
  }

  /// @param action what the role wants to do in the past
  public void past(String action) {
    served().roles().checkMayReadPast(place.environment().role(), action);
  }

  public boolean bypassesRowSecurity() {
    return session.readsEverything()
        || served().roles().bypassesRowSecurity(place.environment().role());
  }

  /// Who runs the body of a function that is called here, and under which search path. The same
  /// setting may name other schemas for the owner than for the caller.
  public @Nullable FunctionScope scopeInside(FunctionRow function) {
    String ownPath = null;
    for (String setting : function.settings()) {
      if (setting.startsWith(SET_PATH)) {
        ownPath = setting.substring(SET_PATH.length());
      } else if (!TUNING.matcher(setting).lookingAt()) {
        throw PagewiseException.unsupported("a function that sets " + setting);
      }
    }
    FunctionScope outer = place.environment().scope();
    boolean definer = function.isSecurityDefiner();
    if (!definer && ownPath == null) {
      return outer;
    }
    int role = definer ? function.owner() : place.environment().role();
    String outerPath =
        outer == null ? session.setting("search_path").orElse("") : outer.pathSetting();
    String path = ownPath == null ? outerPath : ownPath;
    String user = privileges().roles().name(role).orElse("");
    return new FunctionScope(
        role,
        definer || (outer != null && outer.definer()),
        path,
        privileges().usableSchemas(role, user, path));
  }
}

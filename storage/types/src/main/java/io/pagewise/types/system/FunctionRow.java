package io.pagewise.types.system;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// A row of `pg_proc`: a function, aggregate or procedure.
public final class FunctionRow extends CatalogRow {
  private static final String CATALOG = "pg_proc";
  private static final int INTERNAL_LANGUAGE = 12;
  private static final int C_LANGUAGE = 13;
  private static final int SQL_LANGUAGE = 14;

  /// @param name empty if it has none
  public record Parameter(String name, int type, ParameterMode mode) {}

  private FunctionRow(SystemRow row) {
    super(row);
  }

  public static Optional<FunctionRow> find(SystemTables system, int oid) {
    return first(typed(system.where(CATALOG, "oid", oid)));
  }

  /// A row that another refers to, and which must therefore exist.
  public static FunctionRow get(SystemTables system, int oid) {
    return new FunctionRow(required(system, CATALOG, "oid", oid));
  }

  public static List<FunctionRow> named(SystemTables system, String name) {
    return typed(system.where(CATALOG, "proname", name));
  }

  private static List<FunctionRow> typed(List<SystemRow> rows) {
    return wrap(rows, FunctionRow::new);
  }

  public int oid() {
    return row.oid("oid");
  }

  public String name() {
    return row.text("proname");
  }

  public int namespace() {
    return row.oid("pronamespace");
  }

  public int owner() {
    return row.oid("proowner");
  }

  public int language() {
    return row.oid("prolang");
  }

  public FunctionKind kind() {
    return FunctionKind.of(row.letter("prokind"));
  }

  public boolean isStrict() {
    return row.bool("proisstrict");
  }

  public boolean isSecurityDefiner() {
    return row.bool("prosecdef");
  }

  public boolean isLeakproof() {
    return row.bool("proleakproof");
  }

  public boolean returnsSet() {
    return row.bool("proretset");
  }

  public int resultType() {
    return row.oid("prorettype");
  }

  /// In units of `cpu_operator_cost`.
  public float cost() {
    return row.real("procost");
  }

  /// 0 unless it returns a set.
  public float estimatedRows() {
    return row.real("prorows");
  }

  /// The function that advises PostgreSQL's planner about calls, or 0.
  public int supportFunction() {
    return row.oid("prosupport");
  }

  /// The type that a variadic parameter collects, or 0.
  public int variadicElementType() {
    return row.oid("provariadic");
  }

  public int inputCount() {
    return row.integer("pronargs");
  }

  /// How many of the last inputs have a default.
  public int defaultCount() {
    return row.integer("pronargdefaults");
  }

  public int[] inputTypes() {
    return row.integers("proargtypes");
  }

  public Optional<String> defaultsTree() {
    return optionalText("proargdefaults");
  }

  /// The body, if it was written as `BEGIN ATOMIC` or `RETURN` and so stored parsed.
  public Optional<String> sqlBodyTree() {
    return optionalText("prosqlbody");
  }

  /// The text of the body, or for compiled code its symbol.
  public String source() {
    return row.text("prosrc");
  }

  /// The file that holds the symbol of a C function.
  public Optional<String> library() {
    return optionalText("probin");
  }

  /// The built-in aggregates all share one placeholder symbol, so their names stand in for it. An
  /// aggregate that was added later is only what its transition functions make it.
  public EntryPoint entryPoint() {
    if (kind() == FunctionKind.AGGREGATE) {
      boolean builtIn = !OidRanges.isUsers(oid());
      return builtIn ? EntryPoint.inServer(name()) : EntryPoint.NONE;
    }
    if (isInternal()) {
      return EntryPoint.inServer(source());
    }
    return language() == C_LANGUAGE
        ? EntryPoint.inLibrary(library().orElse(""), source())
        : EntryPoint.NONE;
  }

  /// Its SET clauses, each as `name=value`.
  public List<String> settings() {
    return row.texts("proconfig");
  }

  public int[] transformTypes() {
    return row.integers("protrftypes");
  }

  /// Whether it is compiled into the server.
  public boolean isInternal() {
    return language() == INTERNAL_LANGUAGE;
  }

  public boolean isWrittenInSql() {
    return language() == SQL_LANGUAGE;
  }

  public boolean isImmutable() {
    return row.letter("provolatile") == 'i';
  }

  public boolean isStable() {
    return row.letter("provolatile") == 's';
  }

  public boolean isParallelSafe() {
    return row.letter("proparallel") == 's';
  }

  public boolean isParallelRestricted() {
    return row.letter("proparallel") == 'r';
  }

  /// Inputs and outputs, as they were declared.
  public List<Parameter> parameters() {
    // Modes are stored only if some are not IN, and even then the full list of types may be absent.
    int[] modes = row.integers("proargmodes");
    int[] types = row.isNull("proallargtypes") ? inputTypes() : row.integers("proallargtypes");
    List<String> names = row.texts("proargnames");
    var parameters = new ArrayList<Parameter>(types.length);
    for (int i = 0; i < types.length; i++) {
      parameters.add(
          new Parameter(
              i < names.size() ? names.get(i) : "",
              types[i],
              modes.length == 0 ? ParameterMode.IN : ParameterMode.of((char) modes[i])));
    }
    return parameters;
  }

  /// Its OUT, INOUT and TABLE parameters.
  public List<Parameter> outputs() {
    return parameters().stream().filter(parameter -> parameter.mode().isOutput()).toList();
  }
}

package io.pagewise.sql.resolve;

import io.pagewise.engine.plan.Routine;
import io.pagewise.types.system.EntryPoint;
import io.pagewise.types.system.FunctionKind;
import io.pagewise.types.system.FunctionRow;
import io.pagewise.types.system.SystemTables;
import java.util.ArrayList;
import java.util.List;

/// A row of `pg_proc`.
///
/// @param hasBody whether it is written in SQL or PL/pgSQL
/// @param parameterNames of the inputs; empty strings where they have none
/// @param variadicElement the type that a variadic parameter collects, or 0
/// @param defaults how many of the last parameters have one
/// @param outputs its OUT and TABLE parameters
public record CatalogFunction(
    Routine routine,
    FunctionKind kind,
    boolean hasBody,
    List<Integer> parameterTypes,
    List<String> parameterNames,
    int variadicElement,
    int defaults,
    int resultType,
    List<Output> outputs,
    FunctionRow row) {

  public record Output(String name, int type) {}

  static CatalogFunction of(FunctionRow row, SystemTables system) {
    boolean interpreted =
        row.kind() == FunctionKind.FUNCTION
            && (row.isWrittenInSql() || isPlpgsql(row.language(), system));
    var inputTypes = new ArrayList<Integer>();
    var inputNames = new ArrayList<String>();
    var outputs = new ArrayList<Output>();
    for (FunctionRow.Parameter parameter : row.parameters()) {
      if (parameter.mode().isInput()) {
        inputTypes.add(parameter.type());
        inputNames.add(parameter.name());
      }
      if (parameter.mode().isOutput()) {
        outputs.add(new Output(parameter.name(), parameter.type()));
      }
    }
    return new CatalogFunction(
        interpreted ? Routine.of(row).interpreted() : Routine.of(row),
        row.kind(),
        interpreted,
        List.copyOf(inputTypes),
        inputNames,
        row.variadicElementType(),
        row.defaultCount(),
        row.resultType(),
        outputs,
        row);
  }

  private static boolean isPlpgsql(int language, SystemTables system) {
    return system
        .byOid("pg_language", language)
        .flatMap(row -> FunctionRow.find(system, row.oid("lanplcallfoid")))
        .filter(
            handler ->
                handler.entryPoint().equals(new EntryPoint("plpgsql", "plpgsql_call_handler")))
        .isPresent();
  }

  public int oid() {
    return routine.oid();
  }

  public String name() {
    return routine.name();
  }
}

package io.pagewise.routines;

import io.pagewise.engine.function.CallContext;
import io.pagewise.sql.resolve.Lookups;
import io.pagewise.sql.resolve.Polymorphism;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.FunctionRow;
import io.pagewise.types.system.ParameterMode;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/// The parameters and result of a function in one call, with no polymorphic type left.
record Signature(
    String name,
    List<Parameter> parameters,
    TypeRef result,
    boolean returnsSet,
    boolean writtenInSql) {
  record Parameter(String name, TypeRef type, boolean input, boolean output) {}

  static Signature of(FunctionRow row, CallContext call) {
    List<Integer> declared = IntStream.of(row.inputTypes()).boxed().toList();
    List<TypeRef> given = call.argumentTypes().subList(0, declared.size());
    var actual =
        new Polymorphism(
            call.types(),
            Lookups.of(call.catalog()).casts(),
            given.stream().map(TypeRef::oid).toList(),
            declared);
    List<Parameter> parameters = new ArrayList<>();
    Iterator<TypeRef> inputs = given.iterator();
    for (FunctionRow.Parameter parameter : row.parameters()) {
      ParameterMode mode = parameter.mode();
      int oid = mode.isInput() ? inputs.next().oid() : actual.resolve(parameter.type());
      int own = call.types().get(oid).collation();
      var type = new TypeRef(oid, -1, own == 0 || call.collation() == 0 ? own : call.collation());
      parameters.add(new Parameter(parameter.name(), type, mode.isInput(), mode.isOutput()));
    }
    if (call.resultType().oid() == Oids.TRIGGER) {
      throw new PagewiseException(
          SqlState.FEATURE_NOT_SUPPORTED, "trigger functions can only be called as triggers");
    }
    return new Signature(
        row.name(), parameters, call.resultType(), row.returnsSet(), row.isWrittenInSql());
  }

  int[] outputSlots() {
    return IntStream.range(0, parameters.size()).filter(i -> parameters.get(i).output).toArray();
  }
}

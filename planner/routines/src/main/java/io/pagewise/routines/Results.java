package io.pagewise.routines;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.TypeKind;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What one call returns.
final class Results implements AutoCloseable {
  private final Procedure program;
  private final Locals locals;
  private final QueryContext context;
  private final int[] outputs;
  private final KeptRows returned;

  /// The fields of the result, if it is a row whose fields are known.
  private final @Nullable RowValue shape;

  /// @param columnList a row of NULLs in the shape that the query gives a `record`
  Results(Procedure program, Locals locals, QueryContext context, @Nullable RowValue columnList) {
    this.program = program;
    this.locals = locals;
    this.context = context;
    outputs = program.signature.outputSlots();
    returned = new KeptRows(context);
    PgType type = locals.describe(program.signature.result()).base();
    shape =
        outputs.length > 1
            ? outputRow()
            : type.typtype() == TypeKind.COMPOSITE ? RowValue.ofNulls(type) : columnList;
  }

  private RowValue outputRow() {
    List<Signature.Parameter> all = program.signature.parameters();
    return new RowValue(
        Oids.RECORD,
        IntStream.of(outputs).mapToObj(slot -> all.get(slot).type()).toList(),
        IntStream.range(0, outputs.length)
            .mapToObj(
                i ->
                    all.get(outputs[i]).name().isEmpty()
                        ? "column" + (i + 1)
                        : all.get(outputs[i]).name())
            .toList(),
        IntStream.of(outputs).mapToObj(slot -> locals.get(slot).value()).toArray());
  }

  /// Returns the present values of the OUT parameters.
  void addOutputs() {
    returned.add(outputs.length == 1 ? locals.get(outputs[0]).value() : outputRow());
  }

  void add(Typed value) {
    Typed fitted = value;
    if (locals.isRow(program.signature.result()) && value.value() != null) {
      if (!(value.value() instanceof RowValue row)) {
        throw new PagewiseException(
            SqlState.DATATYPE_MISMATCH,
            "cannot return non-composite value from function returning composite type");
      }
      fitted = Typed.of(shape == null ? row : fit(row, shape));
    }
    returned.add(locals.convert(fitted, program.signature.result()));
  }

  /// A query's row is the result's fields, or else its one column is the result.
  void addRow(RowValue row) {
    check(row);
    add(isWhole(row) ? Typed.field(row, 0) : Typed.of(row));
  }

  private boolean isWhole(RowValue row) {
    TypeRef result = program.signature.result();
    return !locals.isRow(result)
        || (program.signature.writtenInSql()
            && row.fields().length == 1
            && locals.isRow(row.fieldTypes().getFirst())
            && (result.oid() == Oids.RECORD || row.fieldTypes().getFirst().oid() == result.oid()));
  }

  /// Raises 42804 unless rows like this one can be returned.
  void check(RowValue row) {
    if (!locals.isRow(program.signature.result())) {
      check(row.fieldTypes(), List.of(program.signature.result()));
    } else if (shape != null && !isWhole(row)) {
      check(row.fieldTypes(), shape.fieldTypes());
    }
  }

  /// PL/pgSQL takes only the very types, while SQL converts them.
  private void check(List<TypeRef> given, List<TypeRef> wanted) {
    boolean same = given.size() == wanted.size();
    for (int i = 0; same && i < given.size() && !program.signature.writtenInSql(); i++) {
      TypeRef one = given.get(i);
      TypeRef other = wanted.get(i);
      same =
          one.oid() == other.oid() && (other.modifier() < 0 || one.modifier() == other.modifier());
    }
    if (!same) {
      throw new PagewiseException(
              SqlState.DATATYPE_MISMATCH, "structure of query does not match function result type")
          .withDetail("It gives " + names(given) + ", and " + names(wanted) + " is expected.");
    }
  }

  private String names(List<TypeRef> types) {
    return types.stream()
        .map(
            type ->
                context
                    .types()
                    .names()
                    .format(type.oid(), type.modifier(), List.of(Oids.PG_CATALOG)))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private RowValue fit(RowValue row, RowValue wanted) {
    check(row.fieldTypes(), wanted.fieldTypes());
    return program.statements.fit(row, wanted, context);
  }

  @Nullable Object finish() {
    Signature signature = program.signature;
    if (signature.returnsSet()) {
      return returned.values().iterator();
    }
    if (returned.values().isEmpty() && outputs.length > 0 && !signature.writtenInSql()) {
      addOutputs();
    }
    if (!returned.values().isEmpty()) {
      return returned.values().getFirst();
    }
    if (signature.result().oid() == Oids.VOID) {
      return 0L;
    }
    if (signature.writtenInSql()) {
      return null;
    }
    throw new PagewiseException(
        SqlState.FUNCTION_EXECUTED_NO_RETURN_STATEMENT,
        "control reached end of function without RETURN");
  }

  @Override
  public void close() {
    returned.close();
  }
}

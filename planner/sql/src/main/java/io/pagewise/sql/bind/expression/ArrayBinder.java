package io.pagewise.sql.bind.expression;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.plan.Expr;
import io.pagewise.sql.bind.context.Diagnostics;
import io.pagewise.sql.bind.context.ExpressionGrammar;
import io.pagewise.sql.bind.context.Faults;
import io.pagewise.sql.bind.context.Notes;
import io.pagewise.sql.bind.context.Place;
import io.pagewise.sql.bind.value.ArrayMaker;
import io.pagewise.sql.bind.value.Calls;
import io.pagewise.sql.bind.value.Coercion;
import io.pagewise.sql.bind.value.CollationRules;
import io.pagewise.sql.resolve.Casts;
import io.pagewise.sql.resolve.Polymorphism;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.CastContext;
import io.pagewise.types.value.ArrayValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Array constructors, and subscripts of arrays and `jsonb`.
public final class ArrayBinder {
  private final Types types;
  private final Casts casts;
  private final ExpressionGrammar expressions;
  private final Place place;
  private final Notes notes;
  private final Diagnostics diagnostics;
  private final CollationRules collations;
  private final ArrayMaker arrayMaker;
  private final Coercion coercion;

  public ArrayBinder(
      Types types,
      Casts casts,
      ExpressionGrammar expressions,
      Place place,
      Notes notes,
      Diagnostics diagnostics,
      CollationRules collations,
      ArrayMaker arrayMaker,
      Coercion coercion) {
    this.types = types;
    this.casts = casts;
    this.expressions = expressions;
    this.place = place;
    this.notes = notes;
    this.diagnostics = diagnostics;
    this.collations = collations;
    this.arrayMaker = arrayMaker;
    this.coercion = coercion;
  }

  /// @param target the array type that it is cast to, which then decides the elements' type
  Expr constructor(Expression.ArrayConstructor array, @Nullable PgType target) {
    place.enter();
    var elements = new ArrayList<Expr>();
    for (Expression element : array.elements()) {
      elements.add(
          element instanceof Expression.ArrayConstructor inner
              ? notes.writtenAs(constructor(inner, target), inner)
              : expressions.bind(element));
    }
    place.leave();
    boolean nested = elements.stream().anyMatch(this::addsDimension);
    if (target != null) {
      TypeRef wanted = types.get(nested ? target.oid() : target.elementType()).ref();
      elements.replaceAll(
          one -> coercion.cast(one, wanted, CastContext.EXPLICIT, notes.position(one)));
      return arrayMaker.of(elements, nested, target.oid());
    }
    if (elements.isEmpty()) {
      throw Faults.at(
              array.position(),
              SqlState.INDETERMINATE_DATATYPE,
              "cannot determine type of empty array")
          .withHint("Explicitly cast to the desired type, for example ARRAY[]::integer[].");
    }
    Coercion.Unified unified = coercion.unify(elements, "ARRAY");
    int type =
        nested
            ? unified.type()
            : Faults.placed(array.position(), () -> Polymorphism.arrayOf(types, unified.type()));
    return arrayMaker.of(unified.values(), nested, type);
  }

  private boolean addsDimension(Expr element) {
    int type = element.type().oid();
    return types.get(type).isArray() && type != Oids.INT2VECTOR && type != Oids.OIDVECTOR;
  }

  Expr subscripts(Expression.Subscripts subscripts) {
    Expr written = expressions.bind(subscripts.input());
    PgType type = types.get(written.type().oid()).base();
    Expr input = coercion.convert(written, type.oid());
    List<Expression.Index> indexes = subscripts.indexes();
    boolean slice = indexes.stream().anyMatch(Expression.Index::slice);
    if (type.oid() == Oids.JSONB) {
      if (slice) {
        throw Faults.at(
            subscripts.position(),
            SqlState.DATATYPE_MISMATCH,
            "jsonb subscript does not support slices");
      }
      return new Expr.Subscript(
          input,
          indexes.stream().map(index -> key(requireNonNull(index.upper()))).toList(),
          type.ref());
    }
    if (type.elementType() == 0 && type.row().subscriptFunction() != 0) {
      if (slice || indexes.size() > 1) {
        throw Faults.at(
            subscripts.position(),
            SqlState.FEATURE_NOT_SUPPORTED,
            type.name() + " allows only one subscript");
      }
      Expr key = expressions.bind(requireNonNull(indexes.getFirst().upper()));
      return new Expr.Subscript(
          input, List.of(coercion.require(key, Oids.TEXT, "a subscript")), TypeRef.TEXT);
    }
    if (type.elementType() == 0) {
      throw Faults.at(
          subscripts.position(),
          SqlState.DATATYPE_MISMATCH,
          "cannot subscript type "
              + diagnostics.typeName(type.oid())
              + " because it does not support subscripting");
    }
    if (slice && !type.isArray()) {
      throw new PagewiseException(
          SqlState.FEATURE_NOT_SUPPORTED, "slices of fixed-length arrays not implemented");
    }
    if (indexes.size() > ArrayValue.MAX_DIMENSIONS) {
      throw new PagewiseException(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "number of array dimensions (%d) exceeds the maximum allowed (%d)"
              .formatted(indexes.size(), ArrayValue.MAX_DIMENSIONS));
    }
    var lower = new ArrayList<Expr>();
    var upper = new ArrayList<Expr>();
    for (Expression.Index index : indexes) {
      lower.add(bound(index.lower(), index.slice() ? Integer.MIN_VALUE : 1));
      upper.add(bound(index.upper(), Integer.MAX_VALUE));
    }
    if (type.oid() == Oids.NAME && upper.size() == 1) {
      return Calls.syntax(
          "sql_name_byte", true, TypeRef.of(Oids.CHAR), List.of(input, upper.getFirst()));
    }
    int sliceType =
        type.oid() == Oids.INT2VECTOR || type.oid() == Oids.OIDVECTOR
            ? types.get(type.elementType()).arrayType()
            : type.oid();
    return collations.build(
        List.of(input),
        slice ? sliceType : type.elementType(),
        input == written ? input.type().modifier() : types.get(written.type().oid()).baseModifier(),
        result ->
            slice
                ? new Expr.Slice(input, lower, upper, result)
                : new Expr.Subscript(input, upper, result));
  }

  private Expr bound(@Nullable Expression index, long omitted) {
    if (index == null) {
      return new Expr.Constant(omitted, TypeRef.INT4);
    }
    Expr value = coercion.tryCast(expressions.bind(index), TypeRef.INT4, CastContext.ASSIGNMENT);
    if (value == null) {
      throw Faults.at(
          index.start(), SqlState.DATATYPE_MISMATCH, "array subscript must have type integer");
    }
    return value;
  }

  private Expr key(Expression index) {
    Expr value = expressions.bind(index);
    for (int type : new int[] {Oids.TEXT, Oids.INT4}) {
      if (casts.converts(value.type().oid(), type, CastContext.IMPLICIT)) {
        return coercion.convert(value, type);
      }
    }
    throw Faults.at(
            index.start(),
            SqlState.DATATYPE_MISMATCH,
            "subscript type " + diagnostics.typeName(value) + " is not supported")
        .withHint("jsonb subscript must be coercible to either integer or text.");
  }
}

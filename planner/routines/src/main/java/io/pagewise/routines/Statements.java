package io.pagewise.routines;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.FunctionScope;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.optimizer.Plan;
import io.pagewise.optimizer.Planner;
import io.pagewise.sql.bind.RoutineBinder;
import io.pagewise.sql.bind.context.RoutineArguments;
import io.pagewise.sql.parse.Parser;
import io.pagewise.sql.query.BoundQuery;
import io.pagewise.sql.syntax.Instruction;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.FunctionRow;
import io.pagewise.types.system.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Compiles SQL and converts values, under the role and search path of one function's body.
final class Statements {
  private record Conversion(TypeRef from, TypeRef to) {}

  private final QueryContext context;
  private final RoutineBinder binder;
  private final Map<Conversion, CompiledSql> conversions = new HashMap<>();

  Statements(QueryContext query, @Nullable FunctionScope scope) {
    this(query.outermost(), new RoutineBinder(query.catalog(), query.session(), scope));
  }

  private Statements(QueryContext context, RoutineBinder binder) {
    this.context = context;
    this.binder = binder;
  }

  Statements inside(FunctionRow function) {
    return new Statements(context, binder.inside(function));
  }

  RoutineBinder binder() {
    return binder;
  }

  CompiledSql compile(String text, RoutineArguments arguments) {
    List<Statement> parsed = Parser.parse(text);
    for (Statement statement : parsed) {
      if (statement instanceof Statement.Write write) {
        throw write.temporary()
            ? PagewiseException.unsupported("making a temporary table inside a function")
            : write.refusal();
      }
    }
    if (parsed.size() != 1 || !(parsed.getFirst() instanceof Statement.Select select)) {
      throw PagewiseException.unsupported("anything but one query in a statement of a function");
    }
    return new CompiledSql(this, binder.bind(select, arguments), context);
  }

  /// A statement whose `$1`, `$2` and so on are these values.
  CompiledSql compile(String text, List<Typed> arguments) {
    List<Expr> parameters =
        IntStream.range(0, arguments.size())
            .<Expr>mapToObj(i -> new Expr.Parameter(i, arguments.get(i).type()))
            .toList();
    return compile(
        text, RoutineArguments.of("", List.of(), parameters, Instruction.Precedence.USE_COLUMN));
  }

  /// The depth of calls is counted by thread, so a function that another calls takes no helpers.
  Plan plan(BoundQuery query) {
    SessionState session = context.session();
    int threads = Procedures.isNested() ? 1 : session.planRunner().threads();
    return new Planner(context.catalog(), threads).plan(query, session, null);
  }

  /// A value as a variable of some type holds it. Rows convert field by field.
  @Nullable Object convert(Typed given, TypeRef to, QueryContext outer) {
    TypeRef from = given.type();
    if (from.oid() == Oids.UNKNOWN) {
      return convert(Typed.text((String) given.value()), to, outer);
    }
    if (from.oid() == to.oid() && (to.modifier() < 0 || to.modifier() == from.modifier())) {
      return given.value();
    }
    PgType target = context.types().get(to.oid());
    if (to.oid() == Oids.RECORD) {
      if (given.value() == null || given.value() instanceof RowValue) {
        return given.value();
      }
      throw new PagewiseException(
          SqlState.DATATYPE_MISMATCH, "cannot assign non-composite value to a record variable");
    }
    if (given.value() instanceof RowValue row && target.base().typtype() == TypeKind.COMPOSITE) {
      Typed fitted = Typed.of(fit(row, RowValue.ofNulls(target), outer));
      return target.typtype() == TypeKind.DOMAIN ? cast(fitted, to, outer) : fitted.value();
    }
    return cast(given, to, outer);
  }

  private @Nullable Object cast(Typed given, TypeRef to, QueryContext outer) {
    CompiledSql conversion =
        conversions.computeIfAbsent(
            new Conversion(given.type(), to),
            _ -> new CompiledSql(this, binder.assignment(given.type(), to), context));
    return conversion.value(new @Nullable Object[] {given.value()}, outer).value();
  }

  /// A row in the shape of another. Fields that it lacks are NULL, and further ones are dropped.
  RowValue fit(RowValue row, RowValue shape, QueryContext outer) {
    @Nullable Object[] fields = new Object[shape.fields().length];
    for (int i = 0; i < fields.length; i++) {
      Typed field = i < row.fields().length ? Typed.field(row, i) : Typed.text(null);
      fields[i] = convert(field, shape.fieldTypes().get(i), outer);
    }
    return new RowValue(shape.type(), shape.fieldTypes(), shape.names(), fields);
  }
}

package io.pagewise.routines;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.BuiltinProvider;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.Trait;
import io.pagewise.engine.plan.Routine;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.sql.parse.PlpgsqlParser;
import io.pagewise.sql.syntax.Instruction;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The ways from a plan into the body of a function.
public final class RoutineCalls implements BuiltinProvider {
  private static final int COST = 500;

  @Override
  public List<Class<?>> classes() {
    return List.of(RoutineCalls.class, QueryFunctions.class);
  }

  @Override
  public boolean coordinatorOnly() {
    return true;
  }

  @Builtin(value = Routine.INTERPRETED, traits = Trait.TAKES_COLUMN_LIST, cost = COST)
  public static @Nullable Object call(CallContext call, @Nullable Object[] arguments) {
    return call.query()
        .outermost()
        .attachment(Procedures.class, Procedures::new)
        .run(call, arguments);
  }

  /// Runs the text of a DO statement.
  public static void runBlock(String text, QueryContext query) {
    Instruction.Body body = PlpgsqlParser.parse(text, "", List.of());
    var signature =
        new Signature("inline_code_block", List.of(), TypeRef.of(Oids.VOID), false, false);
    query.work(
        () ->
            new Activation(
                    new Procedure(body, signature, new Statements(query, null)),
                    query,
                    new Object[0])
                .run());
  }
}

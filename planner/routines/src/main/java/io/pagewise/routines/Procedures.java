package io.pagewise.routines;

import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.plan.Routine;
import io.pagewise.sql.parse.PlpgsqlParser;
import io.pagewise.sql.syntax.Instruction;
import io.pagewise.sql.syntax.Namespace;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.FunctionRow;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/// The programs of one query. A program serves one call at a time, so each thread and each level of
/// a recursion takes its own.
final class Procedures {
  private static final int MAX_DEPTH = 3000;
  private static final ThreadLocal<int[]> DEPTH = ThreadLocal.withInitial(() -> new int[1]);

  private record Key(Routine routine, List<TypeRef> arguments, TypeRef result, int collation) {}

  private final Map<Key, Deque<Procedure>> idle = new ConcurrentHashMap<>();

  /// Whether this thread is in a function that another has called.
  static boolean isNested() {
    return DEPTH.get()[0] > 1;
  }

  @Nullable Object run(CallContext call, @Nullable Object[] arguments) {
    var key = new Key(call.routine(), call.argumentTypes(), call.resultType(), call.collation());
    Deque<Procedure> pool =
        call.cached(this, _ -> idle.computeIfAbsent(key, _ -> new ConcurrentLinkedDeque<>()));
    int[] depth = DEPTH.get();
    if (depth[0] >= MAX_DEPTH) {
      throw new PagewiseException(SqlState.STATEMENT_TOO_COMPLEX, "stack depth limit exceeded")
          .withDetail("Functions call each other more than " + MAX_DEPTH + " levels deep.");
    }
    Procedure program = pool.poll();
    depth[0]++;
    try {
      program = program != null ? program : load(call);
      return new Activation(program, call.query(), arguments).run();
    } catch (PagewiseException e) {
      throw e.inPlace("function " + call.routine().name());
    } finally {
      depth[0]--;
      if (program != null) {
        pool.push(program);
      }
    }
  }

  private static Procedure load(CallContext call) {
    FunctionRow row = FunctionRow.get(call.catalog().system(), call.routine().oid());
    Statements statements = new Statements(call.query(), call.routine().scope()).inside(row);
    Signature signature = Signature.of(row, call);
    if (!row.isWrittenInSql()) {
      List<String> names = signature.parameters().stream().map(Signature.Parameter::name).toList();
      return new Procedure(
          PlpgsqlParser.parse(row.source(), row.name(), names), signature, statements);
    }
    return new Procedure(
        sqlBody(signature, statements.binder().statements(row)), signature, statements);
  }

  /// The last statement of a SQL function gives its result.
  private static Instruction.Body sqlBody(Signature signature, List<String> texts) {
    var names = new Namespace(signature.name(), Namespace.LABEL, null);
    int inputs = 0;
    for (int slot = 0; slot < signature.parameters().size(); slot++) {
      Signature.Parameter parameter = signature.parameters().get(slot);
      if (parameter.input()) {
        names = names.with(parameter.name(), slot).with("$" + ++inputs, slot);
      }
    }
    List<Instruction> body = new ArrayList<>();
    for (String text : texts) {
      var rows = new Instruction.Written(new Instruction.Sql(text, names));
      body.add(
          body.size() == texts.size() - 1 && signature.result().oid() != Oids.VOID
              ? new Instruction.ReturnQuery(rows)
              : new Instruction.Run(rows, List.of(), false, true));
    }
    return new Instruction.Body(
        new Instruction.Block("", List.of(), body, List.of()),
        signature.parameters().size() + 1,
        Instruction.Precedence.USE_COLUMN);
  }
}

package io.pagewise.routines;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.sql.syntax.Instruction;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// One call of a function: runs its instructions.
final class Activation {
  /// Stands for RETURN where instructions give the EXIT or CONTINUE that ended them early.
  private static final Instruction.Leave RETURN = new Instruction.Leave(false, "\0", null);

  private final Procedure program;
  private final QueryContext context;
  private final Locals locals;
  private final Assignments assignments;
  private final Results results;
  private final LocalCursors cursors;
  private @Nullable PagewiseException handled;
  private long rowCount;

  Activation(Procedure program, QueryContext context, @Nullable Object[] arguments) {
    this.program = program;
    this.context = context;
    locals = new Locals(program, context);
    assignments = new Assignments(locals);
    cursors = new LocalCursors(locals, context);
    int given = 0;
    List<Signature.Parameter> parameters = program.signature.parameters();
    for (int slot = 0; slot < parameters.size(); slot++) {
      if (parameters.get(slot).input()) {
        locals.set(slot, new Typed(arguments[given++], parameters.get(slot).type()));
      }
    }
    locals.setFound(false);
    results =
        new Results(
            program,
            locals,
            context,
            given < arguments.length ? (RowValue) arguments[given] : null);
  }

  @Nullable Object run() {
    try (results;
        cursors) {
      execute(program.body.block());
      if (program.signature.result().oid() == Oids.REFCURSOR && cursors.anyOpen()) {
        throw PagewiseException.unsupported("returning an open cursor");
      }
      return results.finish();
    }
  }

  private Instruction.@Nullable Leave execute(List<Instruction> instructions) {
    for (Instruction instruction : instructions) {
      Instruction.Leave leave = execute(instruction);
      if (leave != null) {
        return leave;
      }
    }
    return null;
  }

  private Instruction.@Nullable Leave execute(Instruction instruction) {
    switch (instruction) {
      case Instruction.Block block -> {
        block.declarations().forEach(locals::declare);
        Instruction.Leave leave = guarded(block);
        return leave != null && !leave.label().isEmpty() && leave.label().equals(block.label())
            ? null
            : leave;
      }
      case Instruction.Choice choice -> {
        return execute(choose(choice));
      }
      case Instruction.Loop loop -> {
        return new Rounds(loop).run();
      }
      case Instruction.Leave leave -> {
        return leave.condition() == null || locals.holds(leave.condition()) ? leave : null;
      }
      case Instruction.Return result -> {
        if (result.value() != null) {
          if (program.signature.result().oid() == Oids.VOID) {
            throw new PagewiseException(
                SqlState.DATATYPE_MISMATCH,
                "RETURN takes no value in a function that returns void");
          }
          results.add(locals.evaluate(result.value()));
        }
        return RETURN;
      }
      case Instruction.ReturnNext next when next.value() != null ->
          results.add(locals.evaluate(next.value()));
      case Instruction.ReturnNext _ -> results.addOutputs();
      case Instruction.ReturnQuery query ->
          results.check(
              count(
                  query.rows(),
                  row -> {
                    results.addRow(row);
                    return program.signature.returnsSet();
                  },
                  true));
      case Instruction.Assign assign ->
          assignments.assign(assign.target(), locals.evaluate(assign.value()));
      case Instruction.Run run -> statement(run);
      case Instruction.Raise raise when raise.level().isEmpty() -> throw beingHandled();
      case Instruction.Raise raise -> Messages.raise(raise, locals, context.session());
      case Instruction.Assert assertion -> check(assertion);
      case Instruction.Diagnose diagnose ->
          diagnose.items().forEach((target, item) -> assignments.assign(target, diagnostic(item)));
      case Instruction.Open open -> cursors.open(open);
      case Instruction.Fetch fetch when fetch.targets().isEmpty() -> cursors.fetch(fetch);
      case Instruction.Fetch fetch -> assignments.assignRow(fetch.targets(), cursors.fetch(fetch));
      case Instruction.Close close -> cursors.close(close.cursor());
    }
    return null;
  }

  private Instruction.@Nullable Leave guarded(Instruction.Block block) {
    try {
      return execute(block.body());
    } catch (PagewiseException error) {
      Instruction.Handler handler =
          block.handlers().stream()
              .filter(one -> Messages.handles(one, error))
              .findFirst()
              .orElseThrow(() -> error);
      locals.set(handler.slot(), Typed.text(error.code()));
      locals.set(handler.slot() + 1, Typed.text(error.message()));
      PagewiseException outer = handled;
      handled = error;
      try {
        return execute(handler.body());
      } finally {
        handled = outer;
      }
    }
  }

  private PagewiseException beingHandled() {
    if (handled == null) {
      throw new PagewiseException(
          SqlState.STACKED_DIAGNOSTICS_ACCESSED_WITHOUT_ACTIVE_HANDLER,
          "no exception is being handled here");
    }
    return handled;
  }

  private Typed diagnostic(String item) {
    return item.equals("row_count")
        ? new Typed(rowCount, TypeRef.INT8)
        : Typed.text(Messages.item(item, this::beingHandled));
  }

  private List<Instruction> choose(Instruction.Choice choice) {
    if (choice.subject() != null) {
      execute(choice.subject());
    }
    for (Instruction.Branch branch : choice.branches()) {
      if (locals.holds(branch.condition())) {
        return branch.body();
      }
    }
    if (choice.otherwise() == null) {
      throw new PagewiseException(SqlState.CASE_NOT_FOUND, "case not found")
          .withHint("Give the CASE an ELSE.");
    }
    return choice.otherwise();
  }

  private void check(Instruction.Assert assertion) {
    if (!locals.holds(assertion.condition())) {
      throw new PagewiseException(
          SqlState.ASSERT_FAILURE,
          Optional.ofNullable(assertion.message())
              .flatMap(message -> Messages.text(message, locals, context.session()))
              .orElse("assertion failed"));
    }
  }

  private void statement(Instruction.Run run) {
    List<RowValue> first = new ArrayList<>();
    Predicate<RowValue> take =
        row -> run.targets().isEmpty() || (first.add(row) && run.strict() && first.size() < 2);
    RowValue blank = count(run.rows(), take, !(run.rows() instanceof Instruction.Computed));
    if (run.targets().isEmpty() && !run.discards()) {
      throw new PagewiseException(SqlState.SYNTAX_ERROR, "query has no destination for result data")
          .withHint("To discard its rows, write PERFORM in place of SELECT.");
    }
    if (run.strict() && first.size() != 1) {
      throw first.isEmpty()
          ? new PagewiseException(SqlState.NO_DATA_FOUND, "query returned no rows")
          : new PagewiseException(SqlState.TOO_MANY_ROWS, "query returned more than one row");
    }
    if (!run.targets().isEmpty()) {
      assignments.assignRow(run.targets(), first.isEmpty() ? blank : first.getFirst());
    }
  }

  /// Reads rows, and notes how many there were. Returns a row of NULLs in their shape.
  private RowValue count(Instruction.Rows rows, Predicate<RowValue> out, boolean setsFound) {
    long[] count = new long[1];
    RowValue blank = locals.read(rows, row -> ++count[0] > 0 && out.test(row));
    rowCount = count[0];
    if (setsFound) {
      locals.setFound(rowCount > 0);
    }
    return blank;
  }

  /// One run of a loop.
  private final class Rounds {
    private final Instruction.Loop loop;
    private Instruction.@Nullable Leave passedOn;
    private boolean any;

    Rounds(Instruction.Loop loop) {
      this.loop = loop;
    }

    Instruction.@Nullable Leave run() {
      if (loop.iteration() instanceof Instruction.While(var condition)) {
        for (boolean more = true; more; ) {
          more = (condition == null || locals.holds(condition)) && round();
        }
      } else {
        new Iterations(locals, assignments).run(loop.iteration(), this::round);
        locals.setFound(any);
      }
      return passedOn;
    }

    /// Runs the body once, and tells whether the loop goes on.
    private boolean round() {
      context.checkCancelled();
      any = true;
      Instruction.Leave leave = execute(loop.body());
      if (leave == null) {
        return true;
      }
      boolean own = leave.label().isEmpty() || leave.label().equals(loop.label());
      passedOn = own ? null : leave;
      return own && leave.again();
    }
  }
}

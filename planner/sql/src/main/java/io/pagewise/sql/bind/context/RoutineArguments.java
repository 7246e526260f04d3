package io.pagewise.sql.bind.context;

import io.pagewise.engine.plan.Expr;
import io.pagewise.sql.syntax.Instruction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What the parameters and variables of a function stand for in its body.
public interface RoutineArguments {
  /// @param fields those of a `record`, if it has any yet
  record Argument(Expr value, @Nullable List<Notes.Field> fields) {}

  /// @param label the name of the function or of a block, if one was written
  @Nullable Argument named(@Nullable String label, String name);

  /// `$number`.
  @Nullable Argument numbered(int number);

  Instruction.Precedence precedence();

  /// Parameters that have the same values throughout the body.
  static RoutineArguments of(
      String function, List<String> names, List<Expr> values, Instruction.Precedence precedence) {
    return new RoutineArguments() {
      @Override
      public @Nullable Argument named(@Nullable String label, String name) {
        return label == null || label.equals(function) ? numbered(names.indexOf(name) + 1) : null;
      }

      @Override
      public @Nullable Argument numbered(int number) {
        return number < 1 || number > values.size()
            ? null
            : new Argument(values.get(number - 1), null);
      }

      @Override
      public Instruction.Precedence precedence() {
        return precedence;
      }
    };
  }
}

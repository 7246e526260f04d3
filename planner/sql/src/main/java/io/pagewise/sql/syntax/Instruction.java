package io.pagewise.sql.syntax;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A statement of PL/pgSQL. The SQL inside stays text until it first runs, since its types depend
/// on the records that it reads.
public sealed interface Instruction {
  /// A whole body.
  ///
  /// @param slots the size of a frame, which starts with the parameters and then `found`
  record Body(Block block, int slots, Precedence precedence) {}

  /// What a name means that is both a variable and a column.
  enum Precedence {
    ERROR,
    USE_VARIABLE,
    USE_COLUMN
  }

  /// One statement. An expression is one with `SELECT` before it.
  record Sql(String text, Namespace names) {}

  /// Rows from a statement, from one whose text is computed, or from a cursor.
  sealed interface Rows {}

  record Written(Sql sql) implements Rows {}

  record Computed(Sql text, List<Sql> arguments) implements Rows {}

  /// @param arguments an assignment to each of its parameters
  record Bound(List<Assign> arguments, Sql query) implements Rows {}

  /// A variable, or a part of one.
  ///
  /// @param path field names and lists of subscripts
  record Target(int slot, List<Object> path) {}

  /// A type by its name, or as that of a variable, a column or a table's rows.
  record DeclaredType(
      @Nullable TypeName name, List<String> like, boolean row, boolean array, Namespace names) {}

  record Declaration(
      int slot, String name, DeclaredType type, boolean notNull, @Nullable Sql initial) {}

  /// @param conditions names, or SQLSTATEs
  /// @param slot that of `sqlstate`; `sqlerrm` has the next
  record Handler(List<String> conditions, int slot, List<Instruction> body) {}

  record Block(
      String label, List<Declaration> declarations, List<Instruction> body, List<Handler> handlers)
      implements Instruction {}

  record Assign(Target target, Sql value) implements Instruction {}

  record Branch(Sql condition, List<Instruction> body) {}

  /// IF or CASE.
  ///
  /// @param subject sets the variable that the conditions of a simple CASE read
  /// @param otherwise null if it is an error that no branch applies
  record Choice(
      @Nullable Assign subject, List<Branch> branches, @Nullable List<Instruction> otherwise)
      implements Instruction {}

  record Loop(String label, Iteration iteration, List<Instruction> body) implements Instruction {}

  sealed interface Iteration {}

  record While(@Nullable Sql condition) implements Iteration {}

  record Counting(int slot, Sql from, Sql to, @Nullable Sql step, boolean reverse)
      implements Iteration {}

  record EachRow(List<Target> targets, Rows rows) implements Iteration {}

  record EachElement(List<Target> targets, int slice, Sql array) implements Iteration {}

  /// EXIT, or with `again`, CONTINUE.
  ///
  /// @param label empty for the innermost loop
  record Leave(boolean again, String label, @Nullable Sql condition) implements Instruction {}

  record Return(@Nullable Sql value) implements Instruction {}

  record ReturnNext(@Nullable Sql value) implements Instruction {}

  /// In a function that returns no set, the first row is its result.
  record ReturnQuery(Rows rows) implements Instruction {}

  /// @param level empty to raise the error that is being handled again
  /// @param condition a name or SQLSTATE, or empty
  record Raise(
      String level,
      String condition,
      @Nullable String format,
      List<Sql> arguments,
      Map<String, Sql> options)
      implements Instruction {}

  record Assert(Sql condition, @Nullable Sql message) implements Instruction {}

  /// A statement with INTO, PERFORM or EXECUTE.
  ///
  /// @param discards whether it may have rows and no targets
  record Run(Rows rows, List<Target> targets, boolean strict, boolean discards)
      implements Instruction {}

  record Diagnose(Map<Target, String> items) implements Instruction {}

  record Open(int cursor, Rows rows) implements Instruction {}

  /// FETCH, or without targets, MOVE.
  ///
  /// @param count how far it moves, or with `absolute`, where to
  record Fetch(int cursor, boolean absolute, Sql count, List<Target> targets)
      implements Instruction {}

  record Close(int cursor) implements Instruction {}
}

package io.pagewise.routines;

import io.pagewise.sql.syntax.Instruction;
import io.pagewise.types.codec.TypeRef;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/// A function's body for one list of argument types, with what has been compiled of it.
final class Procedure {
  final Instruction.Body body;
  final Signature signature;
  final Statements statements;

  /// For each slot its declaration's type, or null if it takes that of each value.
  final @Nullable TypeRef[] declared;

  final @Nullable String[] notNull;
  final IdentityHashMap<Instruction.Sql, CompiledSql> compiled = new IdentityHashMap<>();

  Procedure(Instruction.Body body, Signature signature, Statements statements) {
    this.body = body;
    this.signature = signature;
    this.statements = statements;
    declared = new TypeRef[body.slots()];
    notNull = new String[body.slots()];
    for (int slot = 0; slot < signature.parameters().size(); slot++) {
      declared[slot] = signature.parameters().get(slot).type();
    }
    declared[foundSlot()] = TypeRef.BOOL;
    if (!signature.writtenInSql()) {
      // `$0`, a variable of the result's type.
      declared[foundSlot() + 1] = signature.result();
    }
  }

  int foundSlot() {
    return signature.parameters().size();
  }
}

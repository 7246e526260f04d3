package io.pagewise.extensions.intarray;

import io.pagewise.extensions.Formula;
import io.pagewise.extensions.FormulaParser;
import io.pagewise.types.codec.Likeness;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.TypedCodec;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.Depth;
import java.util.regex.Pattern;

/// `query_int` is stored as a count and items, each operator after its operands.
///
///     item  u16 kind, u16 distance to the left operand, i32 number or operator
final class IntegerFormulaCodec extends TypedCodec<IntegerFormula> {
  private static final int ITEM_BYTES = 8;
  private static final int NUMBER = 2;
  private static final int OPERATOR = 3;
  private static final Pattern TERM = Pattern.compile("-?\\d{1,15}");

  IntegerFormulaCodec() {
    super("query_int", IntegerFormula.class, Likeness.OPAQUE);
  }

  @Override
  protected IntegerFormula read(DatumReader in) {
    int count = in.count(ITEM_BYTES);
    in.seek(in.position() + (long) count * ITEM_BYTES);
    return new IntegerFormula(readBefore(in, 0));
  }

  /// Reads the operand that ends at the position, and moves to its start.
  private static Formula<Integer> readBefore(DatumReader in, int outer) {
    int start = in.position() - ITEM_BYTES;
    in.seek(start);
    int kind = in.u16();
    in.u16();
    int value = in.i32();
    in.seek(start);
    if (kind == NUMBER) {
      return new Formula.Term<>(value);
    }
    in.check(kind == OPERATOR && "!&|".indexOf(value) >= 0, "an operator is unknown");
    int depth = Depth.below(outer);
    Formula<Integer> right = readBefore(in, depth);
    return value == '!'
        ? new Formula.Negation<>(right)
        : new Formula.Junction<>((char) value, readBefore(in, depth), right);
  }

  @Override
  protected void write(DatumWriter out, IntegerFormula value) {
    write(out.i32(0), value.formula());
    out.patch(0, out.size() / ITEM_BYTES);
  }

  private static void write(DatumWriter out, Formula<Integer> formula) {
    switch (formula) {
      case Formula.Term<Integer> term -> out.i32(NUMBER).i32(term.value());
      case Formula.Negation<Integer> not -> {
        write(out, not.operand());
        out.i32(OPERATOR).i32('!');
      }
      case Formula.Junction<Integer> both -> {
        write(out, both.left());
        int leftTop = out.size() - ITEM_BYTES;
        write(out, both.right());
        Formula.checkDistance("query_int", (out.size() - leftTop) / ITEM_BYTES, -Short.MIN_VALUE);
        out.i32(OPERATOR).i32(both.operator());
      }
    }
  }

  @Override
  protected IntegerFormula receive(DatumReader in, int modifier, TypeSettings settings) {
    throw noBinaryForm("input");
  }

  @Override
  protected void send(DatumWriter out, IntegerFormula value, TypeSettings settings) {
    throw noBinaryForm("output");
  }

  @Override
  protected String format(IntegerFormula value, TypeSettings settings) {
    return value.formula().format();
  }

  @Override
  protected IntegerFormula parse(String text, int modifier, TypeSettings settings) {
    if (text.isBlank()) {
      throw new PagewiseException(SqlState.SYNTAX_ERROR, "syntax error");
    }
    return storable(
        new IntegerFormula(FormulaParser.parse(text, TERM, term -> number(term.group()))));
  }

  /// As in C, a leading zero makes it octal.
  private static int number(String digits) {
    try {
      return Integer.decode(digits.replaceFirst("^(-?0[0-7]*)[89].*", "$1"));
    } catch (NumberFormatException e) {
      throw new PagewiseException(SqlState.SYNTAX_ERROR, "syntax error", e);
    }
  }
}

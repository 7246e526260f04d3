package io.pagewise.extensions.ltree;

import io.pagewise.extensions.Formula;
import io.pagewise.extensions.FormulaParser;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.Depth;
import java.util.regex.Pattern;

/// `ltxtquery` is stored as a count, items, and the words. An operator's item is followed by its
/// right operand, and then by its left.
///
///     item  u16 kind, u16 distance to the left operand, u32 operator or checksum,
///           u8 flags, u8 length of the word, u16 its offset
final class LabelFormulaCodec extends LabelTextCodec<LabelFormula> {
  private static final int ITEM_BYTES = 12;
  private static final int WORD = 2;
  private static final int OPERATOR = 3;
  private static final int MAX_WORD_BYTES = 255;
  private static final int MAX_OFFSET = 65_535;
  private static final Pattern TERM = Pattern.compile(LabelTest.SYNTAX);

  LabelFormulaCodec(Types types) {
    super("ltxtquery", LabelFormula.class, types);
  }

  @Override
  protected LabelFormula read(DatumReader in) {
    int count = in.count(ITEM_BYTES);
    return new LabelFormula(read(in, in.position() + count * ITEM_BYTES, 0));
  }

  private Formula<LabelTest> read(DatumReader in, int words, int outer) {
    in.check(in.position() < words, "an operand is missing");
    int kind = in.u16();
    in.u16();
    int operator = in.i32();
    int flags = in.u8();
    int length = in.u8();
    int offset = in.u16();
    if (kind == WORD) {
      int next = in.position();
      in.seek((long) words + offset);
      var test = new LabelTest(encoding.decode(in.bytes(length)), flags);
      in.seek(next);
      return new Formula.Term<>(test);
    }
    in.check(kind == OPERATOR && "!&|".indexOf(operator) >= 0, "an operator is unknown");
    int depth = Depth.below(outer);
    Formula<LabelTest> right = read(in, words, depth);
    return operator == '!'
        ? new Formula.Negation<>(right)
        : new Formula.Junction<>((char) operator, read(in, words, depth), right);
  }

  @Override
  protected void write(DatumWriter out, LabelFormula value) {
    DatumWriter items = DatumWriter.stored();
    DatumWriter words = DatumWriter.stored();
    write(items, words, value.formula());
    out.i32(items.size() / ITEM_BYTES).bytes(items.toBytes()).bytes(words.toBytes());
  }

  private void write(DatumWriter items, DatumWriter words, Formula<LabelTest> formula) {
    switch (formula) {
      case Formula.Term<LabelTest> term -> {
        byte[] word = encoding.encode(term.value().word());
        if (word.length > MAX_WORD_BYTES || words.size() > MAX_OFFSET) {
          throw new PagewiseException(SqlState.INVALID_PARAMETER_VALUE, "word is too long");
        }
        items.i32(WORD).i32(0).u8(term.value().flags()).u8(word.length).i16(words.size());
        words.bytes(word).u8(0);
      }
      case Formula.Negation<LabelTest> not ->
          write(items.i32(OPERATOR).i64('!'), words, not.operand());
      case Formula.Junction<LabelTest> both -> {
        int start = items.size();
        write(items.i32(OPERATOR).i64(both.operator()), words, both.right());
        Formula.checkDistance(name, (items.size() - start) / ITEM_BYTES, Short.MAX_VALUE);
        write(items, words, both.left());
      }
    }
  }

  @Override
  protected LabelFormula parse(String text, int modifier, TypeSettings settings) {
    return storable(
        new LabelFormula(
            FormulaParser.parse(
                text, TERM, term -> LabelTest.of(label(term.group(1), text), term.group(2)))));
  }
}

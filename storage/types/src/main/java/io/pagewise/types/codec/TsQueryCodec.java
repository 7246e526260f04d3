package io.pagewise.types.codec;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.Depth;
import io.pagewise.types.value.LegacyCrc;
import io.pagewise.types.value.QueryPiece;
import io.pagewise.types.value.TextEncoding;
import io.pagewise.types.value.TsQuery;
import io.pagewise.types.value.TsQueryParser;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/// `tsquery` is stored as a count, an item for each of [TsQuery#parts], and the words.
///
///     word      u8 1, u8 weights, u8 is-prefix, u8 unused, u32 checksum, u32 = offset:20 | length:12
///     operator  u8 2, u8 code, u16 distance, u32 items to its left side, u32 unused
final class TsQueryCodec extends TypedCodec<TsQuery> {
  private static final int ITEM_BYTES = 12;
  private static final int WORD = 1;
  private static final int OPERATOR = 2;
  private static final int MAX_WORD_BYTES = 2046;
  private static final int MAX_OFFSET = (1 << 20) - 1;
  private static final List<TsQuery.Operator> OPERATORS = List.of(TsQuery.Operator.values());

  private final TextEncoding encoding;

  TsQueryCodec(TextEncoding encoding) {
    super("tsquery", TsQuery.class, Likeness.OPAQUE);
    this.encoding = encoding;
  }

  @Override
  protected TsQuery read(DatumReader in) {
    int count = in.count(ITEM_BYTES);
    int words = in.position() + count * ITEM_BYTES;
    return count == 0 ? new TsQuery.Empty() : read(in, words, 0);
  }

  private TsQuery read(DatumReader in, int words, int depth) {
    int next = in.position() + ITEM_BYTES;
    in.check(next <= words, "an operand is missing");
    if (!startsWord(in)) {
      TsQuery.Operator operator = readOperator(in);
      int distance = in.i16();
      in.seek(next);
      return operation(operator, distance, () -> read(in, words, Depth.below(depth)));
    }
    int weights = in.u8();
    boolean prefix = in.u8() != 0;
    in.seek(next - 4L);
    int place = in.i32();
    in.seek((long) words + (place >>> 12));
    var word = new TsQuery.Word(encoding.decode(in.bytes(place & 0xFFF)), weights, prefix);
    in.seek(next);
    return word;
  }

  private static boolean startsWord(DatumReader in) {
    int kind = in.u8();
    in.check(kind == WORD || kind == OPERATOR, "an item is of no known kind");
    return kind == WORD;
  }

  private static TsQuery.Operator readOperator(DatumReader in) {
    int code = in.u8();
    in.check(code >= 1 && code <= OPERATORS.size(), "an operator is unknown");
    return OPERATORS.get(code - 1);
  }

  private static TsQuery operation(
      TsQuery.Operator operator, int distance, Supplier<TsQuery> operands) {
    TsQuery right = operands.get();
    return operator == TsQuery.Operator.NOT
        ? new TsQuery.Not(right)
        : new TsQuery.Pair(
            operator, operator == TsQuery.Operator.PHRASE ? distance : 0, operands.get(), right);
  }

  /// 0 for a word.
  private static int code(TsQuery part) {
    return switch (part) {
      case TsQuery.Pair pair -> OPERATORS.indexOf(pair.operator()) + 1;
      case TsQuery.Not _ -> 1;
      default -> 0;
    };
  }

  private static int distance(TsQuery part) {
    return part instanceof TsQuery.Pair pair ? pair.distance() : 0;
  }

  /// Nothing reads the checksums or the places of left sides back, so they stay zero.
  @Override
  protected void write(DatumWriter out, TsQuery value) {
    List<TsQuery> parts = value.parts();
    DatumWriter words = DatumWriter.stored();
    out.i32(parts.size());
    for (TsQuery part : parts) {
      if (part instanceof TsQuery.Word word) {
        byte[] bytes = encoding.encode(word.text());
        if (bytes.length > MAX_WORD_BYTES || words.size() >= MAX_OFFSET) {
          throw new PagewiseException(
              SqlState.PROGRAM_LIMIT_EXCEEDED, "word is too long in tsquery");
        }
        out.u8(WORD).u8(word.weights()).i16(word.prefix() ? 1 : 0).i32(0);
        out.i32(words.size() << 12 | bytes.length);
        words.bytes(bytes).u8(0);
      } else {
        out.u8(OPERATOR).u8(code(part)).i16(distance(part)).i64(0);
      }
    }
    out.bytes(words.toBytes());
  }

  @Override
  protected TsQuery receive(DatumReader in, int modifier, TypeSettings settings) {
    return in.count(2) == 0 ? new TsQuery.Empty() : receive(in, 0);
  }

  private TsQuery receive(DatumReader in, int depth) {
    if (startsWord(in)) {
      int weights = in.u8();
      boolean prefix = in.u8() != 0;
      return new TsQuery.Word(encoding.fromClient(in.terminated()), weights, prefix);
    }
    TsQuery.Operator operator = readOperator(in);
    int distance = operator == TsQuery.Operator.PHRASE ? in.i16() : 0;
    return operation(operator, distance, () -> receive(in, Depth.below(depth)));
  }

  @Override
  protected void send(DatumWriter out, TsQuery value, TypeSettings settings) {
    List<TsQuery> parts = value.parts();
    out.i32(parts.size());
    for (TsQuery part : parts) {
      if (part instanceof TsQuery.Word word) {
        out.u8(WORD).u8(word.weights()).u8(word.prefix() ? 1 : 0);
        out.bytes(encoding.toClient(word.text())).u8(0);
      } else {
        out.u8(OPERATOR).u8(code(part));
        if (part instanceof TsQuery.Pair pair && pair.operator() == TsQuery.Operator.PHRASE) {
          out.i16(pair.distance());
        }
      }
    }
  }

  @Override
  protected String format(TsQuery value, TypeSettings settings) {
    return value.format();
  }

  @Override
  protected TsQuery parse(String text, int modifier, TypeSettings settings) {
    return TsQueryParser.parse(text, QueryPiece::of, settings::warn);
  }

  /// By the number of parts, the stored size, and then the trees. Weights and prefixes do not
  /// count.
  @Override
  protected Comparator<TsQuery> comparator(int collation) {
    return Comparator.comparingInt((TsQuery query) -> query.parts().size())
        .thenComparingInt(query -> encode(query).length)
        .thenComparing(this::compareTrees);
  }

  private int compareTrees(TsQuery one, TsQuery other) {
    if (code(one) != code(other)) {
      return code(other) - code(one);
    }
    if (one instanceof TsQuery.Word word && other instanceof TsQuery.Word second) {
      int order = Integer.compare(checksum(second), checksum(word));
      return order != 0 ? order : encoding.compareBytes(word.text(), second.text());
    }
    if (one instanceof TsQuery.Pair pair && other instanceof TsQuery.Pair second) {
      int order = compareTrees(pair.right(), second.right());
      order = order != 0 ? order : compareTrees(pair.left(), second.left());
      return order != 0 ? order : second.distance() - pair.distance();
    }
    return one instanceof TsQuery.Not not && other instanceof TsQuery.Not second
        ? compareTrees(not.operand(), second.operand())
        : 0;
  }

  private int checksum(TsQuery.Word word) {
    return LegacyCrc.of(encoding.encode(word.text()));
  }

  @Override
  protected long hashOf(TsQuery value, int collation) {
    return value.words().stream().map(TsQuery.Word::text).toList().hashCode();
  }
}

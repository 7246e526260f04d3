package io.pagewise.types.codec;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.TextEncoding;
import io.pagewise.types.value.TsVector;
import io.pagewise.types.value.TsVector.Lexeme;
import io.pagewise.types.value.TsVector.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// `tsvector`. It is stored as a count, an entry for each word, and their data:
///
///     entry  u32 = offset:20 | length:11 | has-positions:1
///     data   the word; with positions, padding to 2, a u16 count, and u16 = weight:2 | place:14
final class TsVectorCodec extends TypedCodec<TsVector> {
  private static final int MAX_WORD_BYTES = 2046;
  private static final int MAX_OFFSET = (1 << 20) - 1;

  private final TextEncoding encoding;

  TsVectorCodec(TextEncoding encoding) {
    super("tsvector", TsVector.class, Likeness.OPAQUE);
    this.encoding = encoding;
  }

  @Override
  protected TsVector read(DatumReader in) {
    int[] entries = IntStream.generate(in::i32).limit(in.count(4)).toArray();
    int data = in.position();
    long room = in.remaining();
    List<Lexeme> lexemes = new ArrayList<>();
    for (int entry : entries) {
      int start = data + (entry >>> 12);
      in.seek(start);
      String word = encoding.decode(in.bytes((entry >> 1) & 0x7FF));
      if ((entry & 1) != 0) {
        in.align(2);
      }
      lexemes.add(new Lexeme(word, (entry & 1) != 0 ? readPositions(in) : List.of()));
      room -= in.position() - start;
      in.check(room >= 0, "its words overlap");
    }
    return new TsVector(lexemes);
  }

  private static List<Position> readPositions(DatumReader in) {
    return IntStream.generate(in::u16)
        .limit(in.u16())
        .mapToObj(bits -> new Position(bits & TsVector.MAX_PLACE, bits >> 14))
        .toList();
  }

  private static void writePositions(DatumWriter out, List<Position> positions) {
    out.i16(positions.size());
    positions.forEach(position -> out.i16((position.weight() << 14) | position.place()));
  }

  @Override
  protected void write(DatumWriter out, TsVector value) {
    int data = out.i32(value.lexemes().size()).zeros(4 * value.lexemes().size()).size();
    int entry = 4;
    for (Lexeme lexeme : value.lexemes()) {
      byte[] word = encoding.encode(lexeme.word());
      if (word.length > MAX_WORD_BYTES || out.size() - data > MAX_OFFSET) {
        throw new PagewiseException(
            SqlState.PROGRAM_LIMIT_EXCEEDED, "string is too long for tsvector");
      }
      out.patch(
          entry,
          ((out.size() - data) << 12)
              | (word.length << 1)
              | (lexeme.positions().isEmpty() ? 0 : 1));
      out.bytes(word);
      if (!lexeme.positions().isEmpty()) {
        writePositions(out.align(2), lexeme.positions());
      }
      entry += 4;
    }
  }

  @Override
  protected TsVector receive(DatumReader in, int modifier, TypeSettings settings) {
    return TsVector.of(
        Stream.generate(() -> new Lexeme(encoding.fromClient(in.terminated()), readPositions(in)))
            .limit(in.count(3))
            .toList(),
        encoding);
  }

  @Override
  protected void send(DatumWriter out, TsVector value, TypeSettings settings) {
    out.i32(value.lexemes().size());
    value
        .lexemes()
        .forEach(
            lexeme ->
                writePositions(
                    out.bytes(encoding.toClient(lexeme.word())).u8(0), lexeme.positions()));
  }

  @Override
  protected String format(TsVector value, TypeSettings settings) {
    return value.toString();
  }

  @Override
  protected TsVector parse(String text, int modifier, TypeSettings settings) {
    return TsVector.parse(text, encoding);
  }

  /// PostgreSQL's order starts with the stored size, and puts more and later positions first.
  @Override
  protected Comparator<TsVector> comparator(int collation) {
    Comparator<Position> positions =
        Comparator.comparingInt(Position::place).thenComparingInt(Position::weight).reversed();
    Comparator<Lexeme> lexemes =
        Comparator.comparing((Lexeme lexeme) -> lexeme.positions().isEmpty())
            .thenComparing(Lexeme::word, encoding::compareBytes)
            .thenComparingInt(lexeme -> -lexeme.positions().size())
            .thenComparing(
                lexeme -> lexeme.positions().toArray(Position[]::new),
                (left, right) -> Arrays.compare(left, right, positions));
    return Comparator.comparingInt((TsVector value) -> encode(value).length)
        .thenComparingInt(value -> value.lexemes().size())
        .thenComparing(
            value -> value.lexemes().toArray(Lexeme[]::new),
            (left, right) -> Arrays.compare(left, right, lexemes));
  }
}

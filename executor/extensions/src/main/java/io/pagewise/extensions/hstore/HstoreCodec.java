package io.pagewise.extensions.hstore;

import io.pagewise.types.codec.Likeness;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.TypedCodec;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.TextEncoding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// `hstore` is stored as a count, an entry for each key and each value, and their bytes:
///
///     count  u32 = is-new-format:1 | unused:3 | pairs:28
///     entry  u32 = is-first:1 | is-null:1 | where its bytes end:30
final class HstoreCodec extends TypedCodec<Pairs> {
  private static final int TOP_BIT = 1 << 31;
  private static final int IS_NULL = 1 << 30;
  private static final int COUNT_MASK = (1 << 28) - 1;
  private static final Pattern NEEDS_ESCAPE = Pattern.compile("[\"\\\\]");

  private final TextEncoding encoding;

  HstoreCodec(TextEncoding encoding) {
    super("hstore", Pairs.class, Likeness.OPAQUE);
    this.encoding = encoding;
  }

  @Override
  protected Pairs read(DatumReader in) {
    int header = in.i32();
    int count = header & COUNT_MASK;
    in.check(8L * count <= in.remaining(), "a count exceeds its size");
    in.check(
        count == 0 || (header & TOP_BIT) != 0,
        "it lacks the mark that PostgreSQL has set since 9.0");
    int[] entries = IntStream.generate(in::i32).limit(2L * count).toArray();
    int data = in.position();
    List<Pairs.Pair> pairs = new ArrayList<>(count);
    for (int i = 0; i < entries.length; i += 2) {
      String key = text(in, data, entries[i]);
      String value = text(in, data, entries[i + 1]);
      pairs.add(new Pairs.Pair(key, (entries[i + 1] & IS_NULL) == 0 ? value : null));
    }
    return new Pairs(pairs);
  }

  private String text(DatumReader in, int data, int entry) {
    return encoding.decode(in.bytes(data + (entry & (IS_NULL - 1)) - in.position()));
  }

  @Override
  protected void write(DatumWriter out, Pairs value) {
    out.i32(value.all().size() | TOP_BIT);
    DatumWriter data = DatumWriter.stored();
    int first = TOP_BIT;
    for (Pairs.Pair pair : value.all()) {
      out.i32(data.bytes(encoding.encode(pair.key())).size() | first);
      String text = pair.value();
      out.i32(text == null ? data.size() | IS_NULL : data.bytes(encoding.encode(text)).size());
      first = 0;
    }
    out.bytes(data.toBytes());
  }

  @Override
  protected Pairs receive(DatumReader in, int modifier, TypeSettings settings) {
    return Pairs.of(Stream.generate(() -> receivePair(in)).limit(in.count(8)), encoding);
  }

  private Pairs.Pair receivePair(DatumReader in) {
    String key = encoding.fromClient(in.bytes(in.i32()));
    int length = in.i32();
    return new Pairs.Pair(key, length < 0 ? null : encoding.fromClient(in.bytes(length)));
  }

  @Override
  protected void send(DatumWriter out, Pairs value, TypeSettings settings) {
    out.i32(value.all().size());
    for (Pairs.Pair pair : value.all()) {
      out.counted(encoding.toClient(pair.key()));
      if (pair.value() == null) {
        out.i32(-1);
      } else {
        out.counted(encoding.toClient(pair.value()));
      }
    }
  }

  @Override
  protected String format(Pairs value, TypeSettings settings) {
    return value.all().stream()
        .map(pair -> quoted(pair.key()) + "=>" + quoted(pair.value()))
        .collect(Collectors.joining(", "));
  }

  private static String quoted(@Nullable String text) {
    return text == null ? "NULL" : '"' + NEEDS_ESCAPE.matcher(text).replaceAll("\\\\$0") + '"';
  }

  @Override
  protected Pairs parse(String text, int modifier, TypeSettings settings) {
    return Pairs.of(new HstoreParser(text).pairs().stream(), encoding);
  }

  /// By all of the bytes, and then by where they are divided. A NULL is above an empty value.
  @Override
  protected Comparator<Pairs> comparator(int collation) {
    return Comparator.comparing((Pairs value) -> !value.all().isEmpty())
        .thenComparing(
            value -> parts(value).map(part -> part.orElse("")).collect(Collectors.joining()),
            encoding::compareBytes)
        .thenComparingInt(value -> value.all().size())
        .thenComparing(
            value ->
                parts(value)
                    .mapToInt(part -> part.map(text -> 2 * encoding.encode(text).length).orElse(1))
                    .toArray(),
            Arrays::compare);
  }

  private static Stream<Optional<String>> parts(Pairs value) {
    return value.all().stream()
        .flatMap(pair -> Stream.of(Optional.of(pair.key()), Optional.ofNullable(pair.value())));
  }

  @Override
  public boolean equal(Object left, Object right, int collation) {
    return left.equals(right);
  }
}

package io.pagewise.extensions.vector;

import static java.util.Objects.requireNonNull;

import io.pagewise.extensions.FloatLists;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.FloatText;
import io.pagewise.types.value.InputText;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// `sparsevec`: its dimensions, a count, a spare word, and that many indexes and then floats.
final class SparseCodec extends EmbeddingCodec {
  private static final int MAX_DIMENSIONS = 1_000_000_000;
  private static final Pattern WHOLE = Pattern.compile("\\s*\\{([^}]*)}\\s*/\\s*([-+]?\\d+)\\s*");
  private static final Pattern ENTRY = Pattern.compile("(?s)\\s*([-+]?\\d+)\\s*:(.*)");

  SparseCodec(Types types) {
    super("sparsevec", types, MAX_DIMENSIONS);
  }

  @Override
  Embedding convert(Embedding value) {
    int[] kept =
        IntStream.range(0, value.values().length).filter(i -> value.values()[i] != 0).toArray();
    if (kept.length > DenseCodec.MAX_DIMENSIONS) {
      throw new PagewiseException(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "sparsevec cannot have more than " + DenseCodec.MAX_DIMENSIONS + " non-zero elements");
    }
    return new Embedding(
        value.dimensions(),
        IntStream.of(kept).map(value::place).toArray(),
        Embedding.dense(kept.length, i -> value.values()[kept[i]]).values());
  }

  @Override
  protected Embedding read(DatumReader in) {
    int dimensions = in.i32();
    int count = in.count(8);
    in.i32();
    int[] places = IntStream.generate(in::i32).limit(count).toArray();
    in.check(areValid(places, dimensions), "its indexes are out of order");
    return new Embedding(dimensions, places, Embedding.dense(count, _ -> in.f32()).values());
  }

  private static boolean areValid(int[] places, int dimensions) {
    return IntStream.range(0, places.length)
        .allMatch(i -> places[i] > (i == 0 ? -1 : places[i - 1]) && places[i] < dimensions);
  }

  @Override
  protected void write(DatumWriter out, Embedding value) {
    int count = value.values().length;
    out.i32(value.dimensions()).i32(count).i32(0);
    IntStream.range(0, count).forEach(i -> out.i32(value.place(i)));
    IntStream.range(0, count).forEach(i -> out.f32(value.values()[i]));
  }

  @Override
  protected String format(Embedding value, TypeSettings settings) {
    return IntStream.range(0, value.values().length)
        .mapToObj(i -> (value.place(i) + 1) + ":" + text(value.values()[i]))
        .collect(Collectors.joining(",", "{", "}/" + value.dimensions()));
  }

  @Override
  protected Embedding parse(String text, int modifier, TypeSettings settings) {
    Matcher whole = WHOLE.matcher(text);
    if (!whole.matches()) {
      throw InputText.invalid(name, text);
    }
    List<Map.Entry<Integer, Float>> entries =
        whole.group(1).isBlank()
            ? List.of()
            : FloatLists.parse(whole.group(1), name, text, this::entry).stream()
                .sorted(Map.Entry.comparingByKey())
                .toList();
    var given =
        new Embedding(
            clamped(whole.group(2)),
            entries.stream().mapToInt(entry -> entry.getKey() - 1).toArray(),
            Embedding.dense(entries.size(), i -> entries.get(i).getValue()).values());
    Embedding value = fit(given, modifier);
    if (!areValid(requireNonNull(value.places()), value.dimensions())) {
      throw invalid("sparsevec indices must be distinct, and within its dimensions");
    }
    return value;
  }

  private Map.Entry<Integer, Float> entry(String text) {
    Matcher entry = ENTRY.matcher(text);
    if (!entry.matches()) {
      throw InputText.invalid(name, text);
    }
    return Map.entry(clamped(entry.group(1)), FloatText.parseFloat(entry.group(2)));
  }

  private static int clamped(String digits) {
    return Math.max((int) Double.parseDouble(digits), -Integer.MAX_VALUE);
  }
}

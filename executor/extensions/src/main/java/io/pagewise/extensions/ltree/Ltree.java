package io.pagewise.extensions.ltree;

import io.pagewise.extensions.Extension;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.Types;
import java.util.List;
import java.util.Optional;

/// The extension `ltree`.
public final class Ltree implements Extension {
  @Override
  public String library() {
    return "ltree";
  }

  @Override
  public List<Class<?>> classes() {
    return List.of(LabelFunctions.class, LabelSearches.class);
  }

  @Override
  public List<String> comparisons() {
    return List.of("ltree_*");
  }

  @Override
  public Optional<Codec> codec(String symbol, PgType type, Types types) {
    return Optional.ofNullable(
        switch (symbol) {
          case "ltree_in" -> new LabelsCodec(types);
          case "lquery_in" -> new LabelPatternCodec(types);
          case "ltxtq_in" -> new LabelFormulaCodec(types);
          default -> null;
        });
  }
}

package io.pagewise.extensions.vector;

import io.pagewise.extensions.Extension;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.Types;
import java.util.List;
import java.util.Optional;

/// The extension `vector`.
public final class Pgvector implements Extension {
  @Override
  public String library() {
    return "vector";
  }

  @Override
  public List<Class<?>> classes() {
    return List.of(Distances.class, EmbeddingFunctions.class);
  }

  @Override
  public List<String> comparisons() {
    return List.of("vector_*", "halfvec_*", "sparsevec_*");
  }

  @Override
  public Optional<Codec> codec(String symbol, PgType type, Types types) {
    return Optional.ofNullable(
        switch (symbol) {
          case "vector_in" -> new DenseCodec(types, false);
          case "halfvec_in" -> new DenseCodec(types, true);
          case "sparsevec_in" -> new SparseCodec(types);
          default -> null;
        });
  }
}

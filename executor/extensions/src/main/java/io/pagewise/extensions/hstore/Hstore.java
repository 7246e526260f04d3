package io.pagewise.extensions.hstore;

import io.pagewise.extensions.Extension;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.Types;
import java.util.List;
import java.util.Optional;

/// The extension `hstore`.
public final class Hstore implements Extension {
  @Override
  public String library() {
    return "hstore";
  }

  @Override
  public List<Class<?>> classes() {
    return List.of(HstoreOperators.class, HstoreConversions.class);
  }

  @Override
  public List<String> comparisons() {
    return List.of("hstore_*");
  }

  @Override
  public Optional<Codec> codec(String symbol, PgType type, Types types) {
    return symbol.equals("hstore_in")
        ? Optional.of(new HstoreCodec(types.encoding()))
        : Optional.empty();
  }
}

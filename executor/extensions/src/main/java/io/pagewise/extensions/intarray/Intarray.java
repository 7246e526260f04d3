package io.pagewise.extensions.intarray;

import io.pagewise.extensions.Extension;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.Types;
import java.util.List;
import java.util.Optional;

/// The extension `intarray`, whose operators hide the built-in ones for `integer[]`.
public final class Intarray implements Extension {
  @Override
  public String library() {
    return "_int";
  }

  @Override
  public List<Class<?>> classes() {
    return List.of(IntegerSets.class);
  }

  @Override
  public Optional<Codec> codec(String symbol, PgType type, Types types) {
    return symbol.equals("bqarr_in") ? Optional.of(new IntegerFormulaCodec()) : Optional.empty();
  }
}

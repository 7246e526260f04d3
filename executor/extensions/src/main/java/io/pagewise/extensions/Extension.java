package io.pagewise.extensions;

import io.pagewise.engine.function.BuiltinProvider;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.TypeProvider;
import io.pagewise.types.codec.Types;
import java.util.Optional;

/// The types and functions of one extension. Each is listed as both kinds of service.
public interface Extension extends BuiltinProvider, TypeProvider {
  @Override
  String library();

  @Override
  default Optional<Codec> codec(String symbol, PgType type, Types types) {
    return Optional.empty();
  }
}

package io.pagewise.types.codec;

import java.util.Optional;

/// The types of one extension. Providers are found by `ServiceLoader`.
public interface TypeProvider {
  /// See [EntryPoint#library].
  String library();

  /// The codec of a type.
  ///
  /// @param symbol that of its input function, or if that is the server's, of the comparison in its
  ///   default B-tree operator class
  Optional<Codec> codec(String symbol, PgType type, Types types);
}

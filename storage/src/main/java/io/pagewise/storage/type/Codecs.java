package io.pagewise.storage.type;

import org.jspecify.annotations.Nullable;

/// Picks the codec of a type.
final class Codecs {
  private Codecs() {}

  static @Nullable Codec create(Types types, PgType type) {
    return type.typtype() == 'd' ? create(types, type.base()) : null;
  }
}

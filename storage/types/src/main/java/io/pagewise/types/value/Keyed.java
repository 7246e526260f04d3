package io.pagewise.types.value;

import org.jspecify.annotations.Nullable;

/// The value of an extension's type that takes one subscript of text, and gives text.
public interface Keyed {
  @Nullable String valueOf(Object key);
}

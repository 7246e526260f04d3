package io.pagewise.functions.search;

import io.pagewise.engine.function.BuiltinProvider;
import java.util.List;

/// The built-ins of this package.
public final class SearchProvider implements BuiltinProvider {
  @Override
  public List<Class<?>> classes() {
    return List.of(
        SearchFunctions.class,
        TsQueryFunctions.class,
        TsVectorFunctions.class,
        Ranks.class,
        Dictionaries.class);
  }
}

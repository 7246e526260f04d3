package io.pagewise.functions.special;

import io.pagewise.engine.function.BuiltinProvider;
import java.util.List;

/// The built-ins of this package.
public final class SpecialProvider implements BuiltinProvider {
  @Override
  public List<Class<?>> classes() {
    return List.of(
        NumberTemplateFunctions.class,
        TypeFunctions.class,
        RangeFunctions.class,
        RangePredicates.class,
        EnumFunctions.class,
        UuidFunctions.class,
        NetworkFunctions.class,
        MoneyFunctions.class,
        BitFunctions.class,
        LsnFunctions.class);
  }
}

package io.pagewise.functions.xml;

import io.pagewise.engine.function.BuiltinProvider;
import java.util.List;

/// The built-ins of this package.
public final class XmlProvider implements BuiltinProvider {
  @Override
  public List<Class<?>> classes() {
    return List.of(XmlConstructors.class, XmlQueries.class);
  }
}

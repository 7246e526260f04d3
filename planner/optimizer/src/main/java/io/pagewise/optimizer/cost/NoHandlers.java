package io.pagewise.optimizer.cost;

import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.jspecify.annotations.Nullable;

/// For a metadata query that answers by itself. Calcite asks for its handlers up front.
public final class NoHandlers implements MetadataHandlerProvider {
  @Override
  public <H extends MetadataHandler<?>> @Nullable H handler(Class<H> handlerClass) {
    return null;
  }
}

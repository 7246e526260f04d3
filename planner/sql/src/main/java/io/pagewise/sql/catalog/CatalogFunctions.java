package io.pagewise.sql.catalog;

import io.pagewise.engine.function.BuiltinProvider;
import java.util.List;

/// Registers this package's functions.
public final class CatalogFunctions implements BuiltinProvider {
  @Override
  public List<Class<?>> classes() {
    return List.of(
        NameFunctions.class,
        QueryDefinitions.class,
        PrivilegeFunctions.class,
        IndexDefinitions.class,
        ConstraintDefinitions.class,
        PartitionFunctions.class,
        TriggerDefinitions.class,
        RoutineDefinitions.class,
        StatisticsDefinitions.class,
        RelationFunctions.class,
        SizeFunctions.class,
        Updatability.class,
        IndexProperties.class,
        ObjectDescriptions.class,
        KeywordFunctions.class);
  }

  @Override
  public boolean coordinatorOnly() {
    return true;
  }
}

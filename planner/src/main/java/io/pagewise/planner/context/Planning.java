package io.pagewise.planner.context;

import io.pagewise.executor.runtime.SessionState;
import io.pagewise.planner.cost.Estimates;
import io.pagewise.planner.partition.Partitions;
import io.pagewise.planner.path.AccessPaths;
import io.pagewise.planner.query.Ids;
import io.pagewise.planner.scalar.Folder;
import io.pagewise.planner.scalar.Operators;
import io.pagewise.storage.catalog.Catalog;
import org.apache.calcite.plan.RelOptCluster;

/// The services and state that all stages use while one statement is planned.
public record Planning(
    Catalog catalog,
    SessionState session,
    PlannerSettings settings,
    Ids ids,
    Operators operators,
    Folder folder,
    Estimates estimates,
    Partitions partitions,
    AccessPaths paths,
    RelOptCluster cluster) {}

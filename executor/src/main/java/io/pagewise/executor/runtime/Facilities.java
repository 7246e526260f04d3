package io.pagewise.executor.runtime;

import io.pagewise.executor.cache.ColumnCache;
import java.nio.file.Path;

/// What the engine lends to every query.
public record Facilities(
    Scheduler scheduler,
    MemoryBudget memory,
    ColumnCache cache,
    Path tempDirectory,
    SubplanRunner subplans) {}

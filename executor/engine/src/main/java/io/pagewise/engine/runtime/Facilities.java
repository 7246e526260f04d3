package io.pagewise.engine.runtime;

import io.pagewise.engine.cache.ColumnCache;

/// What the engine lends to every query.
public record Facilities(
    Scheduler scheduler,
    MemoryBudget memory,
    ColumnCache cache,
    TempSpace tempSpace,
    SubplanRunner subplans) {}

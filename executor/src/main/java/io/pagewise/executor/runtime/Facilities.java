package io.pagewise.executor.runtime;

import java.nio.file.Path;

/// What the engine lends to every query.
public record Facilities(
    Scheduler scheduler, MemoryBudget memory, Path tempDirectory, SubplanRunner subplans) {}

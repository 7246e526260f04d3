package io.pagewise.engine.runtime;

import io.pagewise.types.memory.DiskQuota;
import java.nio.file.Path;

/// Where queries write their temporary files, and how much they may.
public record TempSpace(Path directory, DiskQuota quota) {}

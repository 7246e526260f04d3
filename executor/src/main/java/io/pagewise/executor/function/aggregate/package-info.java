/// Aggregates over boxed values: every built-in one, and those that users define.
@NullMarked
package io.pagewise.executor.function.aggregate;

import org.jspecify.annotations.NullMarked;

/// Arithmetic, casts and mathematics of integers, floats and `numeric`.
@NullMarked
package io.pagewise.executor.function.number;

import org.jspecify.annotations.NullMarked;

/// Functions and operators of arrays.
@NullMarked
package io.pagewise.executor.function.array;

import org.jspecify.annotations.NullMarked;

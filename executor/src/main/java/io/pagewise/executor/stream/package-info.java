/// Operators that pass rows on as they come. Each takes over its input and closes it.
@NullMarked
package io.pagewise.executor.stream;

import org.jspecify.annotations.NullMarked;

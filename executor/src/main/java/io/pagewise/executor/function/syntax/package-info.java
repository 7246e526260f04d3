/// Functions that SQL's own syntax stands for, and that have no row in `pg_proc`.
@NullMarked
package io.pagewise.executor.function.syntax;

import org.jspecify.annotations.NullMarked;

/// Functions of `text`, `char(n)`, `name`, `"char"` and `bytea`.
@NullMarked
package io.pagewise.executor.function.text;

import org.jspecify.annotations.NullMarked;

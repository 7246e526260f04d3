/// Functions and operators of `json` and `jsonb`.
@NullMarked
package io.pagewise.executor.function.json;

import org.jspecify.annotations.NullMarked;

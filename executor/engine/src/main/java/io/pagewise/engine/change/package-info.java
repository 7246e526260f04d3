/// The rows of `pagewise.transactions` and `pagewise.changes`.
@NullMarked
package io.pagewise.engine.change;

import org.jspecify.annotations.NullMarked;

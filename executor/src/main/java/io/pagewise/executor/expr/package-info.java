/// The typed expression tree.
@NullMarked
package io.pagewise.executor.expr;

import org.jspecify.annotations.NullMarked;

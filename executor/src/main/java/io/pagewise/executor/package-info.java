/// Runs physical plans. [io.pagewise.executor.Engine] is the way in.
@NullMarked
package io.pagewise.executor;

import org.jspecify.annotations.NullMarked;

/// Window functions and their frames.
@NullMarked
package io.pagewise.executor.window;

import org.jspecify.annotations.NullMarked;

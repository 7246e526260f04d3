/// Decodes and filters the tuples of pages into batches.
@NullMarked
package io.pagewise.executor.tuple;

import org.jspecify.annotations.NullMarked;

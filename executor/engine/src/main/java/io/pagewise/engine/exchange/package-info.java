/// Divides a stage's rows into partitions of Arrow buffers, and reads those as batches again.
@NullMarked
package io.pagewise.engine.exchange;

import org.jspecify.annotations.NullMarked;

/// Finds the partitions that can hold the rows of a scan, and runs plans partition by partition.
@NullMarked
package io.pagewise.executor.partition;

import org.jspecify.annotations.NullMarked;

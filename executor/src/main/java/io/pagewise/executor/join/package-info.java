/// Hash joins of every kind, in memory and by partitions on disk.
@NullMarked
package io.pagewise.executor.join;

import org.jspecify.annotations.NullMarked;

/// Sequential scans: from heap pages, through generated page loops, to batches.
@NullMarked
package io.pagewise.executor.scan;

import org.jspecify.annotations.NullMarked;

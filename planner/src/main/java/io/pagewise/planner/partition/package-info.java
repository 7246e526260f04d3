/// Reads how tables are partitioned, and prunes their scans while planning.
@NullMarked
package io.pagewise.planner.partition;

import org.jspecify.annotations.NullMarked;

/// Membership and the delivery of tasks, on Apache Ignite's compute grid.
@NullMarked
package io.pagewise.cluster.grid;

import org.jspecify.annotations.NullMarked;

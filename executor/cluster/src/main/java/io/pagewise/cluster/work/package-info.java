/// Runs tasks: what executors and coordinators have in common.
@NullMarked
package io.pagewise.cluster.work;

import org.jspecify.annotations.NullMarked;

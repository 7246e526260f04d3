/// Runs the stages of a plan on executor nodes, and gathers their rows on the coordinator.
@NullMarked
package io.pagewise.cluster;

import org.jspecify.annotations.NullMarked;

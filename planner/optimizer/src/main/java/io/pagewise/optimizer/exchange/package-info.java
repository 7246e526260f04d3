/// Divides a physical plan among the nodes of a cluster, by Calcite's traits and costs.
@NullMarked
package io.pagewise.optimizer.exchange;

import org.jspecify.annotations.NullMarked;

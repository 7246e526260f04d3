/// Sets of expressions that a join makes equal, indexed by the relation that each belongs to.
@NullMarked
package io.pagewise.planner.equivalence;

import org.jspecify.annotations.NullMarked;

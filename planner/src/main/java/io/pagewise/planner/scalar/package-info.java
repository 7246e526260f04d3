/// What the planner knows about expressions: their constants, costs and logic.
@NullMarked
package io.pagewise.planner.scalar;

import org.jspecify.annotations.NullMarked;

/// Turns a bound query into a physical plan.
@NullMarked
package io.pagewise.planner;

import org.jspecify.annotations.NullMarked;

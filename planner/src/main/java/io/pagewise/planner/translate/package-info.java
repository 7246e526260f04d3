/// Turns a bound query into relational algebra, with subqueries as joins where that is safe.
@NullMarked
package io.pagewise.planner.translate;

import org.jspecify.annotations.NullMarked;

/// SQL text to syntax trees, by PostgreSQL's grammar and precedence.
@NullMarked
package io.pagewise.planner.parse;

import org.jspecify.annotations.NullMarked;

/// The relational algebra, as Calcite nodes whose types and expressions are PostgreSQL's.
@NullMarked
package io.pagewise.planner.relational;

import org.jspecify.annotations.NullMarked;

/// PostgreSQL's rules for choosing casts, operators and functions, over one database's catalogs.
@NullMarked
package io.pagewise.planner.resolve;

import org.jspecify.annotations.NullMarked;

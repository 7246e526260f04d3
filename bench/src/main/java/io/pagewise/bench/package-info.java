/// The comparison with PostgreSQL and DuckDB that `./dev bench` runs.
@NullMarked
package io.pagewise.bench;

import org.jspecify.annotations.NullMarked;

/// Reads the trees that PostgreSQL stores as `pg_node_tree` text into the typed tree.
@NullMarked
package io.pagewise.planner.stored;

import org.jspecify.annotations.NullMarked;
